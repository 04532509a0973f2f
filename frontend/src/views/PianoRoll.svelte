<!-- Notes on a grid of time and pitch, under their bars and chords, above their flow. -->
<script lang="ts">
  import type { Flow, Part, Playable } from "../api/types";
  import type { Loop } from "../sound/protocol";
  import { beatsOf } from "../sound/time";
  import { count } from "../words";
  import type { Annotations } from "./annotations";
  import { drumName } from "./editors/pitches";
  import FlowCurve from "./FlowCurve.svelte";
  import { type Grid, notesPath, pitchRange } from "./geometry";
  import Ruler from "./Ruler.svelte";

  interface Props extends Annotations {
    song: Playable;
    flow?: Flow;
    /** Notes to ring, and to sign as helping or clashing if they have bits. */
    marks?: { onset: number; duration: number; pitch: number; bits?: number }[];
    position?: number;
    playing: boolean;
    loop?: Loop;
    height?: number;
    onseek: (position: number) => void;
  }

  let {
    song,
    flow,
    marks = [],
    position,
    playing,
    loop,
    height = 230,
    onseek,
    ...annotations
  }: Props = $props();

  const DRUM_ROW = 11;

  let scroller: HTMLElement;
  let available = $state(0);

  // Bars that can be chosen are numbered by the ruler above.
  const chordTop = $derived(annotations.onselect ? 2 : 18);
  const top = $derived(chordTop + 24);
  const margin = $derived(song.parts.some(({ drums }) => drums) ? 68 : 34);
  const end = $derived(song.bars.at(-1)?.end ?? 4);
  // A typical note stays wide enough to read, even if the roll must then scroll.
  const narrowest = $derived.by(() => {
    const lengths = song.parts.flatMap(({ drums, notes }) => (drums ? [] : notes.map((n) => n[1])));
    const typical = lengths.sort((a, b) => a - b)[lengths.length >> 2] ?? 1;
    return Math.min(32, Math.max(kit.length ? 20 : 13, 7 / typical));
  });
  const quarter = $derived(Math.max((available - margin - 1) / (end - song.start), narrowest));
  const x = $derived(
    (time: number) => margin + (Math.max(time, song.start) - song.start) * quarter,
  );
  const width = $derived(x(end));

  const pitched = $derived(song.parts.filter((part) => !part.drums));
  const kit = $derived(
    [
      ...new Set(song.parts.flatMap((part) => (part.drums ? part.notes.map((n) => n[2]) : []))),
    ].sort((a, b) => b - a),
  );
  const kitHeight = $derived(
    pitched.length ? Math.min(kit.length * DRUM_ROW, height * 0.4) : height,
  );
  const [low, high] = $derived(pitchRange(pitched, 24));
  const row = $derived((height - kitHeight - 12) / (high - low + 1));
  const keys: Grid = $derived({
    x,
    y: (pitch) => top + 6 + (high - pitch + 0.5) * row,
    thickness: Math.min(Math.max(row * 1.25, 3.5), 10),
  });
  const drums: Grid = $derived({
    x,
    y: (pitch) => top + height - kitHeight * (1 - (kit.indexOf(pitch) + 0.5) / kit.length),
    thickness: Math.max(3, Math.min(quarter / 4 + 1, 9, kitHeight / kit.length - 3)),
  });
  const cs = $derived(
    [24, 36, 48, 60, 72, 84, 96].filter((c) => pitched.length && c >= low && c <= high),
  );

  // The lead is drawn last, on top.
  const layers = $derived(
    song.parts
      .map((part) => ({ part, grid: part.drums ? drums : keys }))
      .map((layer) => ({ ...layer, path: draw(layer.part.notes, layer.grid) }))
      .sort((a, b) => Number(a.part.role === "lead") - Number(b.part.role === "lead")),
  );
  const beats = $derived(
    song.bars
      .flatMap((bar) => beatsOf(bar).slice(1))
      .map((time) => `M${x(time).toFixed(1)} ${top}v${height}`)
      .join(""),
  );
  const bar = $derived(song.bars.findIndex(({ end }) => (position ?? song.start) < end));

  const chosen = $derived.by(() => {
    const [first, last] = annotations.selected ?? [0, -1];
    return song.bars.filter(({ number }) => first <= number && number <= last);
  });

  /** A drum's hit is a dot, however long it is written. */
  function draw(notes: Part["notes"], grid: Grid): string {
    if (grid === keys) return notesPath(notes, grid);
    return notesPath(
      notes.map(([onset, , pitch, velocity]) => [onset, 0, pitch, velocity]),
      grid,
    );
  }

  function sounding({ part, grid }: (typeof layers)[number], now: number) {
    const notes = part.notes.filter(([onset, duration]) => onset <= now && now < onset + duration);
    return draw(notes, grid);
  }

  function seekToPointer(event: MouseEvent) {
    const left = event.clientX - scroller.getBoundingClientRect().left + scroller.scrollLeft;
    const time = song.start + (left - margin) / quarter;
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
    if (
      position !== undefined &&
      width > available &&
      (offset < margin - 1 || offset > available - 30)
    ) {
      scroller.scrollLeft += offset - margin;
    }
  });
</script>

<div class="roll" bind:this={scroller} bind:clientWidth={available}>
  <Ruler bars={song.bars} {x} {onseek} {...annotations} />
  <div
    class="notes-and-flow"
    style:width="{width}px"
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
    <!-- The rows' names stay in view while the rest scrolls. -->
    <svg
      class="names"
      width={margin - 2}
      height={top + height}
      style:margin-bottom="{-top - height}px"
    >
      {#each cs as c (c)}
        <text x={margin - 8} y={keys.y(c) + 4}>C{c / 12 - 1}</text>
      {/each}
      {#each kit as drum (drum)}
        <text
          x={margin - 5}
          y={drums.y(drum) + 3}
          font-size={Math.min(10, kitHeight / kit.length + 1)}
        >
          {drumName(drum)}
        </text>
      {/each}
    </svg>
    <svg {width} height={top + height}>
      {#each song.bars as { number, start, end } (number)}
        {#if number % 2 === 0}
          <rect class="stripe" x={x(start)} y={top} width={x(end) - x(start)} {height} />
        {/if}
        {#if number}
          <path class="barline" d="M{x(start)} 2V{top + height}" />
          {#if !annotations.onselect}<text x={x(start) + 5} y="12">{number}</text>{/if}
        {/if}
      {/each}
      {#each chosen as { number, start, end } (number)}
        <rect class="chosen" x={x(start)} width={x(end) - x(start)} height={top + height} />
      {/each}
      {#if Array.isArray(loop)}
        <path class="loop" d="M{x(loop[0]) + 1} {top + 8}v-8H{x(loop[1]) - 1}v8">
          <title>Looping</title>
        </path>
      {/if}
      <path class="beats" d={beats} />
      {#each kit as drum (drum)}
        <path class="beats" d="M{margin} {drums.y(drum)}H{width}" />
      {/each}
      {#each cs as c (c)}
        <path class="beats" d="M{margin} {keys.y(c)}H{width}" />
      {/each}
      {#each song.chords as { start, end, symbol } (start)}
        {const room = $derived(x(end) - x(start) - 3)}
        {#if room > 0}
          <rect class="chord" x={x(start) + 1.5} y={chordTop} width={room} height="20" rx="6" />
        {/if}
        {#if room > symbol.length * 7 + 4}
          <text class="symbol" x={x(start) + Math.min(8, room / 5)} y={chordTop + 14}>
            {symbol}
          </text>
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
        <svg class="live" {width} height={top + height}>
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
</div>

<style>
  .roll {
    overflow: auto hidden;
    border-radius: var(--radius-small);

    &:has(> :focus-visible) {
      outline: 2.5px solid var(--focus);
      outline-offset: 2px;
    }
  }
  .notes-and-flow {
    position: relative;
    outline: 0;
    isolation: isolate;
    cursor: pointer;
  }
  svg {
    display: block;
    max-width: none;
    fill: none;
    font-size: 11px;
  }
  text {
    fill: var(--soft);
  }
  .names {
    position: sticky;
    z-index: 1;
    left: 0;
    background: var(--card);
    text-anchor: end;
  }
  .chosen {
    fill: var(--focus);
    opacity: 0.1;
  }
  .loop {
    stroke: var(--ink);
    stroke-width: 2;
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
