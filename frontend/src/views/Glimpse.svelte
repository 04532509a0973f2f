<!-- A thumbnail of a fragment. Each kind is drawn in a way that shows what it holds. -->
<script lang="ts">
  import type { FragmentCards, Kind } from "../api/types";
  import { curvePath } from "./geometry";

  let { kind, glimpse }: { kind: Kind; glimpse?: FragmentCards["glimpses"][Kind] } = $props();

  // As in motet/library/glimpses.py.
  const [WIDTH, HEIGHT] = [240, 24];
  const MIDDLE = HEIGHT / 2;

  const { marks, words } = $derived(glimpse ?? { marks: [], words: [] });
  const letters = $derived([...new Set(words)]);

  const path = $derived.by(() => {
    const each = (draw: (left: number, width: number, y: number) => string) =>
      marks.map(([left, right, height]) => draw(left, right - left, HEIGHT - height)).join("");
    if (kind === "contour") return each((x, _, y) => `L${x} ${y}`).replace("L", "M");
    if (kind === "rhythm") return each((x, w) => `M${x} ${HEIGHT}v${-Math.min(22, 4 + w / 1.5)}`);
    if (kind === "drums") return each((x, _, y) => `M${x + 4} ${y * 0.75 + 1}v4`);
    if (kind === "dynamics") return swell(-1) + swell(1);
    return each((x, w, y) => `M${x} ${y}h${Math.max(w - 7, 0.1)}`);
  });

  /** One side of a shape that widens as the music grows louder. */
  function swell(side: number): string {
    const points = marks.map(([left, right, height]): [number, number] => [
      (left + right) / 2,
      MIDDLE + (side * height) / 2,
    ]);
    const [first, last] = [points[0]?.[1] ?? MIDDLE, points.at(-1)?.[1] ?? MIDDLE];
    return `${curvePath([[0, first], ...points, [WIDTH, last]])}V${MIDDLE}H0z`;
  }
</script>

{#if kind === "harmony"}
  <span class="glimpse chords clip" aria-hidden="true">{words.join(" ")}</span>
{:else if kind === "form"}
  <span class="glimpse blocks" aria-hidden="true">
    {#each marks as [left, right], index (index)}
      {const letter = $derived(words[index] ?? "")}
      <b
        style:flex-grow={right - left}
        style:--shade="{[42, 14, 70][letters.indexOf(letter) % 3]}%"
      >
        {letter}
      </b>
    {/each}
  </span>
{:else}
  <svg
    class="glimpse {kind}"
    viewBox="-3 -2 {WIDTH + 6} {HEIGHT + 4}"
    preserveAspectRatio="none"
    aria-hidden="true"
  >
    {#if kind === "drums"}<path class="grid" d="M0 3h{WIDTH}M0 12h{WIDTH}M0 21h{WIDTH}" />{/if}
    <path d={path} />
  </svg>
{/if}

<style>
  .glimpse {
    display: block;
    width: 100%;
    height: 26px;
    font-size: var(--small);
    font-weight: 600;
    line-height: 26px;
  }
  path {
    fill: none;
    stroke: var(--kind);
    stroke-linecap: round;
    stroke-linejoin: round;
    stroke-width: 2.5;
    vector-effect: non-scaling-stroke;
  }
  :is(.contour, .texture, .rhythm) path {
    stroke-width: 2;
  }
  .dynamics path {
    fill: var(--kind);
    stroke: none;
  }
  .grid {
    stroke: var(--kind-edge);
    stroke-width: 1;
  }
  .chords {
    color: var(--kind-text);
    word-spacing: 0.35em;
  }
  .blocks {
    display: flex;
    gap: 1px;
    padding-block: 3px;
  }
  b {
    flex-basis: 0;
    overflow: hidden;
    border-radius: 3px;
    background: color-mix(in oklab, var(--kind) var(--shade), var(--card));
    color: var(--ink);
    font-size: 0.72rem;
    line-height: 20px;
    text-align: center;
  }
</style>
