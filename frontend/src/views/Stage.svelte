<!-- A song to hear and see: the transport, its flow, the piano roll and the notation. -->
<script lang="ts">
  import { type Snippet, untrack } from "svelte";

  import type { Flow, MarkedNote, Page, PageQuery, Playable } from "../api/types";
  import { player } from "../sound/player.svelte";
  import type { Loop } from "../sound/protocol";
  import type { Annotations } from "./annotations";
  import FlowMeter from "./FlowMeter.svelte";
  import Notation from "./Notation.svelte";
  import PianoRoll from "./PianoRoll.svelte";

  interface Props extends Annotations {
    song: Playable;
    flow?: Flow;
    moved?: number | null;
    marks?: MarkedNote[];
    loop?: Loop;
    /** Its name on the player, for a page that also plays it from elsewhere. */
    track?: string;
    rollHeight?: number;
    engrave: (page: PageQuery) => Promise<Page>;
    controls?: Snippet;
  }

  const id = $props.id();
  let {
    song,
    flow,
    moved,
    loop = true,
    track = id,
    rollHeight,
    engrave,
    controls,
    ...overlays
  }: Props = $props();

  // By value, since a page makes its range afresh with every edit.
  const offered = $derived(String(loop));
  let loopOn = $derived.by(() => offered !== "false");
  const looping = $derived<Loop>(loopOn && (loop || true));
  const loopName = $derived(String(looping));

  const playing = $derived(player.isPlaying(track));
  const position = $derived(player.track === track ? player.position : undefined);
  const legend = $derived(
    [...new Set(song.parts.map(({ role }) => role))].map((role) => {
      const names = song.parts.filter((part) => part.role === role).map(({ name }) => name);
      return { role, names: [...new Set(names)].join(", ") };
    }),
  );

  function toggle() {
    if (playing) player.pause();
    else player.play(track, song, looping);
  }

  function playOnSpace(event: KeyboardEvent) {
    const taken = (event.target as Element).closest(
      "button, input, select, textarea, summary, dialog",
    );
    if (event.key !== " " || taken || event.defaultPrevented) return;
    event.preventDefault();
    toggle();
  }

  $effect(() => {
    const next = song;
    untrack(() => player.update(track, next));
  });

  // Apart from the notes, so that an edit leaves alone a loop that an editor has started.
  $effect(() => {
    if (loopName) untrack(() => player.update(track, song, looping));
  });

  $effect(() => {
    player.prepare();
    return () => player.isPlaying(track) && player.pause();
  });
</script>

<svelte:window onkeydown={playOnSpace} />

<div class="stage">
  <div class="top">
    <div class="row">
      <button class="start" aria-label={playing ? "Pause" : "Play"} onclick={toggle}>
        <span class="icon {playing ? (player.waiting ? 'spinner' : 'pause') : 'play'}"></span>
      </button>
      <button
        class="button quiet round"
        aria-label="Back to the start"
        onclick={() => player.seek(track, song.start)}
      >
        <span class="icon rewind"></span>
      </button>
      <button
        class="button quiet round"
        aria-label="Loop"
        aria-pressed={loopOn}
        onclick={() => (loopOn = !loopOn)}
      >
        <span class="icon repeat"></span>
      </button>
      <span class="facts soft">{song.key} · {song.metre}</span>
      {@render controls?.()}
    </div>
    {#if flow}<FlowMeter {flow} {moved} firstBar={song.bars[0]?.number ?? 1} />{/if}
  </div>
  <PianoRoll
    {song}
    {flow}
    {...overlays}
    {position}
    {playing}
    loop={playing ? player.loop : looping}
    height={rollHeight}
    onseek={(to) => player.seek(track, to)}
  />
  <ul class="legend soft" aria-label="Parts">
    {#each legend as { role, names } (role)}
      <li class="kind {role} clip">{role === "lead" ? "Tune: " : ""}{names}</li>
    {/each}
  </ul>
  <Notation {song} {engrave} position={playing ? position : undefined} />
</div>

<style>
  .stage {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--s3);
  }
  .top {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: var(--s2) var(--s5);
  }
  .start {
    display: grid;
    place-items: center;
    width: 3.25rem;
    height: 3.25rem;
    border-radius: 50%;
    background: var(--ink);
    color: var(--paper);
    font-size: 1.2rem;
    transition: scale var(--ease);
  }
  .start:hover {
    scale: 1.06;
  }
  .facts {
    font-size: var(--small);
    white-space: nowrap;
  }
  .legend {
    display: flex;
    flex-wrap: wrap;
    gap: var(--s1) var(--s4);
    min-height: 2.1rem;
    padding-bottom: var(--s3);
    border-bottom: 1px solid var(--line);
    font-size: var(--small);
  }
  li::before {
    content: "";
    display: inline-block;
    width: 1rem;
    height: 0.45rem;
    margin-right: var(--s2);
    border-radius: 1rem;
    background: var(--kind);
  }
</style>
