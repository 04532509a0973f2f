<!-- Notes on a grid of time and pitch, under their bars and chords, above their flow. -->
<script lang="ts">
  import type { Flow, Playable } from "../api/types";
  import { count } from "../words";
  import FlowCurve from "./FlowCurve.svelte";
  import { type Grid, notesPath, pitchRange } from "./geometry";

  interface Props {
    song: Playable;
    flow?: Flow;
    /** Notes to ring, and to sign as helping or clashing if they have bits. */
    marks?: { onset: number; duration: number; pitch: number; bits?: number }[];
    position?: number;
    playing: boolean;
    height?: number;
    onseek: (position: number) => void;
  }

  let { song, flow, marks = [], position, playing, height = 230, onseek }: Props = $props();

  const RULER = 42;
  const MARGIN = 34;

  let scroller: HTMLElement;
  let available = $state(0);

  const end = $derived(song.bars.at(-1)?.end ?? 4);
  // A typical note stays wide enough to read, even if the roll must then scroll.
  const narrowest = $derived.by(() => {
    const lengths = song.parts.flatMap(({ drums, notes }) => (drums ? [] : notes.map((n) => n[1])));
    const typical = lengths.sort((a, b) => a - b)[lengths.length >> 2] ?? 1;
    return Math.min(32, Math.max(13, 7 / typical));
  });
  const quarter = $derived(Math.max((available - MARGIN - 1) / (end - song.start), narrowest));
  const x = $derived(
    (time: number) => MARGIN + (Math.max(time, song.start) - song.start) * quarter,
  );
  const width = $derived(x(end));

  const pitched = $derived(song.parts.filter((part) => !part.drums));
  const kit = $derived(
    [
      ...new Set(song.parts.flatMap((part) => (part.drums ? part.notes.map((n) => n[2]) : []))),
    ].sort((a, b) => b - a),
  );
  const kitHeight = $derived(pitched.length ? Math.min(kit.length * 7, height / 4) : height);
  const [low, high] = $derived(pitchRange(pitched, 24));
  const row = $derived((height - kitHeight - 12) / (high - low + 1));
  const keys: Grid = $derived({
    x,
    y: (pitch) => RULER + 6 + (high - pitch + 0.5) * row,
    thickness: Math.min(Math.max(row * 1.25, 3.5), 10),
  });
  const drums: Grid = $derived({
    x,
    y: (pitch) => RULER + height - kitHeight * (1 - (kit.indexOf(pitch) + 0.5) / kit.length),
    thickness: 4,
  });
  const cs = $derived(
    [24, 36, 48, 60, 72, 84, 96].filter((c) => pitched.length && c >= low && c <= high),
  );

  // The lead is drawn last, on top.
  const layers = $derived(
    song.parts
      .map((part) => ({ part, grid: part.drums ? drums : keys }))
      .map((layer) => ({ ...layer, path: notesPath(layer.part.notes, layer.grid) }))
      .sort((a, b) => Number(a.part.role === "lead") - Number(b.part.role === "lead")),
  );
  const beats = $derived(
    song.bars
      .flatMap(({ start, end, beat }) =>
        Array.from(
          { length: Math.ceil((end - start) / beat) - 1 },
          (_, i) => start + (i + 1) * beat,
        ),
      )
      .map((time) => `M${x(time).toFixed(1)} ${RULER}v${height}`)
      .join(""),
  );
  const bar = $derived(song.bars.findIndex(({ end }) => (position ?? song.start) < end));

  function sounding({ part, grid }: (typeof layers)[number], now: number) {
    const notes = part.notes.filter(([onset, duration]) => onset <= now && now < onset + duration);
    return notesPath(notes, grid);
  }

  function seekToPointer(event: MouseEvent) {
    const left = event.clientX - scroller.getBoundingClientRect().left + scroller.scrollLeft;
    const time = song.start + (left - MARGIN) / quarter;
    const { start, beat } = song.bars.findLast(({ start }) => start <= time) ?? {
      start: 0,
      beat: 1,
    };
    if (time < end) onseek(Math.max(song.start, start + Math.floor((time - start) / beat) * beat));
  }

  function seekByKey(event: KeyboardEvent) {
    const steps: Record<string, number> = {
      ArrowLeft: bar - 1,
      ArrowRight: bar + 1,
      Home: 0,
      End: song.bars.length - 1,
    };
    const target = song.bars[steps[event.key] ?? -1];
    if (!target) return;
    event.preventDefault();
    onseek(Math.max(song.start, target.start));
  }

  // Turn the page when the playhead leaves it.
  $effect(() => {
    const offset = x(position ?? song.start) - scroller.scrollLeft;
    if (position !== undefined && width > available && (offset < 0 || offset > available - 30)) {
      scroller.scrollLeft += offset - MARGIN;
    }
  });
</script>

<div
  bind:this={scroller}
  bind:clientWidth={available}
  class="roll"
  role="slider"
  tabindex="0"
  aria-label="Piano roll: {count(song.parts.length, 'part')} in {song.key}. Playhead"
  aria-valuemin={song.bars[0]?.number}
  aria-valuemax={song.bars.at(-1)?.number}
  aria-valuenow={song.bars[bar]?.number ?? 1}
  aria-valuetext="Bar {song.bars[bar]?.number ?? 1}"
  onclick={seekToPointer}
  onkeydown={seekByKey}
>
  <svg {width} height={RULER + height}>
    {#each song.bars as { number, start, end } (number)}
      {#if number % 2 === 0}
        <rect class="stripe" x={x(start)} y={RULER} width={x(end) - x(start)} {height} />
      {/if}
      {#if number}
        <path class="barline" d="M{x(start)} 2V{RULER + height}" />
        <text x={x(start) + 5} y="12">{number}</text>
      {/if}
    {/each}
    <path class="beats" d={beats} />
    {#each cs as c (c)}
      <path class="beats" d="M{MARGIN} {keys.y(c)}H{width}" />
      <text x={MARGIN - 8} y={keys.y(c) + 4} text-anchor="end">C{c / 12 - 1}</text>
    {/each}
    {#each song.chords as { start, end, symbol } (start)}
      {const room = $derived(x(end) - x(start) - 3)}
      {#if room > 0}
        <rect class="chord" x={x(start) + 1.5} y="18" width={room} height="20" rx="6" />
      {/if}
      {#if room > symbol.length * 7 + 4}
        <text class="symbol" x={x(start) + Math.min(8, room / 5)} y="32">{symbol}</text>
      {/if}
    {/each}
    {#each layers as { part, grid, path }, i (i)}
      <path class="notes kind {part.role}" d={path} stroke-width={grid.thickness} />
    {/each}
    {#each marks as { onset, duration, pitch, bits }, i (i)}
      {const [left, y, radius] = $derived([x(onset) - 2, keys.y(pitch), keys.thickness / 2 + 3])}
      <g class={["mark", { clash: (bits ?? -1) < 0 }]}>
        <rect
          x={left}
          y={y - radius}
          width={Math.min(x(onset + duration), width) + 2 - left}
          height={2 * radius}
          rx={radius}
        />
        {#if bits !== undefined}
          <circle cx={left} cy={y - radius - 3} r="6.5" />
          <text x={left} y={y - radius + 1}>{bits < 0 ? "−" : "+"}</text>
        {/if}
      </g>
    {/each}
  </svg>
  {#if flow && !flow.reason}
    <FlowCurve {flow} bars={song.bars} {x} {width} />
  {/if}
  {#if position !== undefined}
    <!-- What moves has its own layer, so the notes are not painted again every frame. -->
    {#if playing}
      <svg class="live" {width} height={RULER + height}>
        {#each layers as layer, i (i)}
          <path
            class="kind {layer.part.role}"
            d={sounding(layer, position)}
            stroke-width={layer.grid.thickness + 3.5}
          />
        {/each}
      </svg>
    {/if}
    <div class="playhead" style:translate="{x(Math.min(position, end)) - 2}px"></div>
  {/if}
</div>

<style>
  .roll {
    position: relative;
    overflow: auto hidden;
    border-radius: var(--radius-small);
    cursor: pointer;
  }
  svg {
    display: block;
    max-width: none;
    fill: none;
  }
  text {
    fill: var(--soft);
    font-size: 11px;
  }
  .stripe {
    fill: var(--well);
    opacity: 0.6;
  }
  .barline {
    stroke: var(--line-strong);
    opacity: 0.45;
  }
  .beats {
    stroke: var(--line);
    opacity: 0.7;
  }
  .chord {
    fill: color-mix(in oklab, var(--harmony) 16%, var(--card));
  }
  .symbol {
    fill: color-mix(in oklab, var(--harmony) 60%, var(--ink));
    font-size: 12px;
    font-weight: 700;
  }
  .kind {
    stroke: var(--kind);
    stroke-linecap: round;
  }
  .notes:not(.lead) {
    opacity: 0.8;
  }
  .mark {
    color: var(--good);
    &.clash {
      color: var(--danger);
    }
    rect {
      stroke: currentColor;
      stroke-width: 1.5;
    }
    circle {
      fill: currentColor;
    }
    text {
      fill: var(--card);
      font-size: 12px;
      font-weight: 800;
      text-anchor: middle;
    }
  }
  .live,
  .playhead {
    position: absolute;
    top: 0;
    left: 0;
    pointer-events: none;
    will-change: transform;
  }
  .playhead {
    width: 2px;
    height: 100%;
    border-radius: 1px;
    background: var(--ink);
  }
</style>
