<!-- A few bars to hear, and to see as notation or as a piano roll. -->
<script lang="ts" module>
  /** One choice serves every excerpt on the page. */
  export const drawn = $state<{ as: "notation" | "roll" }>({ as: "notation" });
</script>

<script lang="ts">
  import { untrack } from "svelte";

  import type { Excerpt } from "../api/types";
  import { player } from "../sound/player.svelte";
  import PianoRoll from "./PianoRoll.svelte";
  import Sheet from "./Sheet.svelte";

  let { excerpt, title = excerpt.title }: { excerpt: Excerpt; title?: string } = $props();
  const track = $props.id();

  const { song, svg, marked, given, caption } = $derived(excerpt);
  const playing = $derived(player.isPlaying(track));
  const position = $derived(player.track === track ? player.position : undefined);
  const rings = $derived(
    song.parts
      .flatMap((part) => (part.drums ? [] : part.notes))
      .filter((note) =>
        marked.some(([at, pitch]) => Math.abs(at - note[0]) < 0.01 && pitch === note[2]),
      )
      .map(([onset, duration, pitch]) => ({ onset, duration, pitch })),
  );

  export function play() {
    player.play(track, song);
  }

  $effect(() => {
    const next = song;
    untrack(() => player.update(track, next, false));
  });
  $effect(() => () => player.isPlaying(track) && player.pause());
</script>

<figure class={{ wide: excerpt.wide }} aria-label={title}>
  <figcaption>
    <button
      class={["button round", { primary: playing }]}
      aria-label="{playing ? 'Pause' : 'Listen to'} {title}"
      onclick={() => (playing ? player.pause() : play())}
    >
      <span class="icon {playing ? (player.waiting ? 'spinner' : 'pause') : 'play'}"></span>
    </button>
    <div>
      <h3 class="clip" {title}>{title}</h3>
      {#if caption}<p class="soft">{caption}</p>{/if}
    </div>
  </figcaption>
  {#if svg && drawn.as === "notation"}
    <Sheet
      {svg}
      {song}
      label="{title} in notation"
      position={playing ? position : undefined}
      marks={{ marked, given }}
    />
  {:else}
    <PianoRoll
      {song}
      marks={rings}
      {position}
      {playing}
      height={180}
      onseek={(to) => player.seek(track, to)}
    />
  {/if}
</figure>

<style>
  figure {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-content: start;
    gap: var(--s2);
    padding: var(--s3);
    border: 1px solid var(--line);
    border-radius: var(--radius);
  }
  .wide {
    grid-column: 1 / -1;
  }
  /* Notation shrinks to fit until it would be too small to read, and then it scrolls. */
  figure :global(.score) {
    overflow: auto hidden;
  }
  figure :global(.score > svg) {
    min-width: calc(0.6 * var(--natural));
    max-width: calc(var(--zoom, 1) * var(--natural));
  }
  figcaption {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    align-items: center;
    gap: var(--s3);
  }
  h3 {
    font-size: 0.93rem;
  }
  p {
    font-size: var(--small);
    line-height: 1.3;
  }
</style>
