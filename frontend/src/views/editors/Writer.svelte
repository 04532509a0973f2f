<!-- Write one part of one section: draw it, or play it in. -->
<script lang="ts">
  import { untrack } from "svelte";

  import { player } from "../../sound/player.svelte";
  import DrumGrid from "./DrumGrid.svelte";
  import { Editor, type Writing } from "./editor.svelte";
  import Keys from "./Keys.svelte";
  import NoteGrid from "./NoteGrid.svelte";
  import { Recorder } from "./recorder.svelte";
  import { HELP } from "./shortcuts";
  import Transport from "./Transport.svelte";

  let part: Writing = $props();
  const help = $props.id();

  let whole: HTMLElement;

  const editor = new Editor(() => part);
  const recorder = new Recorder(editor);

  const { drums, program, role, key, readonly } = $derived(part);
  const invitation = $derived.by(() => {
    if (readonly) return "You can listen to this part, but not change it.";
    if (drums) return "Tap cells to make a beat, or press Record and play the pads.";
    return "Tap to add a note, and again to remove it. Drag it to move it, or its end to stretch it.";
  });

  function playOnSpace(event: KeyboardEvent) {
    if (event.key !== " " || !(event.target as Element).matches("[role=application]")) return;
    event.preventDefault();
    if (player.isPlaying(part.track)) player.pause();
    else recorder.play();
  }

  $effect(() => recorder.keepUp());

  $effect(() => {
    if (recorder.recording) whole.scrollIntoView({ block: "nearest" });
  });

  $effect(() => {
    player.prepare();
    return () => untrack(() => recorder.stop());
  });
</script>

<svelte:window onpagehide={() => recorder.stop()} />

<!-- svelte-ignore a11y_no_noninteractive_element_interactions -->
<section
  bind:this={whole}
  class="writer kind {drums ? 'drums' : role}"
  aria-label="Writer"
  onkeydown={playOnSpace}
>
  <Transport {editor} {recorder}>
    <div class="soft">
      {#if !readonly}
        <button class="button quiet" popovertarget={help}>Shortcuts</button>
        <button
          class="button quiet"
          disabled={!editor.notes.length}
          onclick={() => editor.remove(editor.notes)}
        >
          Clear all
        </button>
      {/if}
    </div>
  </Transport>
  <div class="grids">
    {#if drums}
      <DrumGrid {editor} played={recorder.played} />
    {:else}
      <NoteGrid {editor} played={recorder.played} />
    {/if}
    {#if recorder.recording && player.count}<b class="count">{player.count}</b>{/if}
  </div>
  <p class="soft" aria-live="polite">
    {recorder.recording
      ? "Recording. Each time round adds to the last."
      : editor.said || invitation}
  </p>
  <dl class="menu" id={help} popover>
    {#each HELP[drums ? "drums" : "notes"] as [keys, does] (keys)}
      <div>
        <dt>{keys}</dt>
        <dd>{does}</dd>
      </div>
    {/each}
  </dl>
  {#if !readonly}
    <Keys {drums} {program} {role} {key} onnote={(event) => recorder.hear(event)} />
  {/if}
</section>

<style>
  .writer,
  .grids {
    position: relative;
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--s2);
    -webkit-tap-highlight-color: transparent;
  }
  .count {
    position: absolute;
    place-self: center;
    width: 7rem;
    border-radius: 50%;
    background: var(--ink);
    color: var(--paper);
    font: 600 4rem/7rem var(--display);
    text-align: center;
    pointer-events: none;
  }
  p {
    font-size: var(--small);
  }
  dl div {
    display: grid;
    grid-template-columns: 10.5rem auto;
    padding: 2px var(--s2);
    font-size: var(--small);
  }
  dt {
    font-weight: 700;
  }
</style>
