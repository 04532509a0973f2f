<!-- Loop the section, and record over it. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  import { player } from "../../sound/player.svelte";
  import type { Editor } from "./editor.svelte";
  import type { Recorder } from "./recorder.svelte";

  interface Props {
    editor: Editor;
    recorder: Recorder;
    children: Snippet;
  }

  let { editor, recorder, children }: Props = $props();

  /** Until the person chooses, it ticks while they record. */
  let ticking = $state<boolean>();

  const playing = $derived(player.isPlaying(editor.part.track));

  $effect(() => {
    player.metronome = ticking ?? recorder.recording;
    return () => (player.metronome = false);
  });
</script>

<div class="row spread">
  <div class="row">
    <button class="button primary" onclick={() => (playing ? player.pause() : recorder.play())}>
      <span class="icon {playing ? (player.waiting ? 'spinner' : 'pause') : 'play'}"></span>
      {playing ? "Stop" : "Play loop"}
    </button>
    {#if !editor.part.readonly}
      <button
        class={["button record", { danger: recorder.recording }]}
        onclick={() => (recorder.recording ? recorder.stop() : recorder.record())}
      >
        <span class="dot"></span>{recorder.recording ? "Finish" : "Record"}
      </button>
      <label>
        <input
          type="checkbox"
          bind:checked={() => ticking ?? recorder.recording, (on) => (ticking = on)}
        />Metronome
      </label>
      <label><input type="checkbox" bind:checked={recorder.countIn} />Count-in</label>
    {/if}
  </div>
  {@render children()}
</div>

<style>
  .primary {
    min-width: 7.75rem;
  }
  .record {
    min-width: 6.5rem;
  }
  .dot {
    width: 0.8rem;
    height: 0.8rem;
    border-radius: 50%;
    background: var(--danger);
  }
  .danger .dot {
    border-radius: 2px;
    background: currentColor;
  }
  label {
    display: flex;
    align-items: center;
    gap: var(--s1);
    min-height: 2.5rem;
    padding: 0 var(--s1);
    font-size: 0.93rem;
  }
</style>
