<!-- A thumbnail of some notes in the surrounding colour, over any others in grey. -->
<script lang="ts">
  import type { Part } from "../../api/types";
  import { notesPath, pitchRange } from "../../views/geometry";

  interface Props {
    parts: Part[];
    behind?: Part[];
    from: number;
    to: number;
    height?: number;
  }
  let { parts, behind = [], from, to, height = 36 }: Props = $props();
  let width = $state(0);

  const [low, high] = $derived(pitchRange([...parts, ...behind], 10));
  const grid = $derived({
    x: (time: number) => ((time - from) / (to - from)) * width,
    y: (pitch: number) => 3 + ((high - pitch) / (high - low)) * (height - 6),
    thickness: 3.5,
  });
  const path = (some: Part[]) => some.map(({ notes }) => notesPath(notes, grid)).join("");
</script>

<div bind:clientWidth={width}>
  <svg width="100%" {height} stroke-width={grid.thickness} aria-hidden="true">
    <path class="behind" d={path(behind)} />
    <path d={path(parts)} />
  </svg>
</div>

<style>
  svg {
    display: block;
    stroke: var(--kind);
    stroke-linecap: round;
  }
  .behind {
    stroke: var(--line-strong);
    opacity: 0.4;
  }
</style>
