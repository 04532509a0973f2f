<!-- A thumbnail of a fragment's first bars. -->
<script lang="ts">
  import type { Kind, Playable } from "../api/types";
  import { notesPath, pitchRange } from "./geometry";

  let { kind, song }: { kind: Kind; song: Playable } = $props();

  const [WIDTH, HEIGHT] = [120, 26];

  const path = $derived.by(() => {
    const end = song.bars.at(-1)?.end ?? 1;
    const [low, high] = pitchRange(song.parts, 8);
    const x = (time: number) => ((time - song.start) / (end - song.start)) * WIDTH;
    const y = (pitch: number) => 2 + ((high - pitch) / (high - low)) * (HEIGHT - 4);
    const notes = song.parts.flatMap((part) => part.notes);
    if (kind !== "rhythm") return notesPath(notes, { x, y, thickness: 2.5 });
    // A rhythm has no pitch: draw a stroke at each onset, taller for a longer note.
    return notes
      .map(
        ([onset, duration]) => `M${x(onset) + 2} ${HEIGHT - 3}v${-Math.min(20, 4 + duration * 9)}`,
      )
      .join("");
  });
</script>

{#if kind === "harmony"}
  <span class="chords clip" aria-hidden="true">
    {song.chords.map(({ symbol }) => symbol).join(" ")}
  </span>
{:else}
  <svg viewBox="0 0 {WIDTH} {HEIGHT}" preserveAspectRatio="none" aria-hidden="true">
    <path d={path} />
  </svg>
{/if}

<style>
  svg,
  .chords {
    display: block;
    width: 100%;
    height: 26px;
  }
  path {
    stroke: var(--kind);
    stroke-linecap: round;
    stroke-width: 2.5;
    vector-effect: non-scaling-stroke;
  }
  .chords {
    color: var(--kind-text);
    font-size: var(--small);
    font-weight: 600;
    line-height: 26px;
    word-spacing: 0.35em;
  }
</style>
