<!-- A piano roll of choices: each note in its winner's colour, among the nominees that lost. -->
<script lang="ts">
  import { colour, initial, title } from "./components";
  import type { Explained } from "./types";

  interface Props {
    tune: Explained;
    index: number;
    position?: number;
    onselect: (index: number) => void;
  }
  let { tune, index, position, onselect }: Props = $props();

  const [RULER, HEIGHT, THICK, NARROWEST] = [26, 210, 15, 17];

  let scroller: HTMLElement;
  let available = $state(0);

  const { song, steps } = $derived(tune);
  const length = $derived((song.bars.at(-1)?.end ?? 4) - song.start);
  const quarter = $derived(Math.max(available / length, NARROWEST));
  const width = $derived(Math.floor(length * quarter));
  const x = $derived((time: number) => (Math.max(time, song.start) - song.start) * quarter);
  const y = $derived.by(() => {
    const pitches = steps.flatMap(({ nominees }) => nominees.map(({ pitch }) => pitch));
    const [low, high] = [Math.min(...pitches), Math.max(...pitches)];
    const row = (HEIGHT - 3 * THICK) / Math.max(high - low, 12);
    return (pitch: number) => RULER + (HEIGHT - THICK) / 2 + ((low + high) / 2 - pitch) * row;
  });
  const chosen = $derived(steps[index]);

  function point({ clientX }: MouseEvent) {
    const left = clientX - scroller.getBoundingClientRect().left + scroller.scrollLeft;
    onselect(steps.findLastIndex(({ onset }) => x(onset) <= left));
  }

  function step(event: KeyboardEvent) {
    const moves = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: steps.length - 1 };
    if (!(event.key in moves)) return;
    event.preventDefault();
    onselect(moves[event.key as keyof typeof moves]);
  }

  $effect(() => {
    const offset = x(chosen?.onset ?? 0) - scroller.scrollLeft;
    if (available && (offset < 0 || offset > available - 60)) scroller.scrollLeft += offset - 60;
  });
</script>

<div
  bind:this={scroller}
  bind:clientWidth={available}
  class="decisions"
  role="slider"
  tabindex="0"
  aria-label="Note to explain"
  aria-valuemin="1"
  aria-valuemax={steps.length}
  aria-valuenow={index + 1}
  aria-valuetext="Note {index + 1}: {chosen?.winner.name}, from {chosen?.winner.component}"
  onclick={point}
  onkeydown={step}
>
  <svg {width} height={RULER + HEIGHT}>
    {#each song.bars as { number, start, end } (number)}
      <rect
        class={["bar", { even: number % 2 === 0 }]}
        x={x(start)}
        y={RULER}
        width={x(end) - x(start)}
        height={HEIGHT}
      />
      <text class="number" x={x(start) + 5} y={RULER + HEIGHT - 5}>{number || ""}</text>
    {/each}
    {#each song.chords as { start, end, symbol } (start)}
      <rect class="chord" x={x(start) + 1} width={Math.max(x(end) - x(start) - 2, 0)} height="21" />
      <text class="symbol" x={x(start) + 7} y="15">{symbol}</text>
    {/each}
    {#if chosen}
      {const room = $derived(chosen.duration * quarter)}
      <rect class="chosen" x={x(chosen.onset)} y={RULER + 1} width={room} height={HEIGHT - 2} />
    {/if}
    {#each steps as { onset, duration, winner, nominees }, i (i)}
      {const [left, room] = $derived([x(onset) + 1, Math.max(duration * quarter - 2, 3)])}
      {const middle = $derived(left + Math.min(room, 22) / 2)}
      {#each nominees.filter(({ pitch }) => pitch !== winner.pitch) as lost (lost.component)}
        <circle cx={middle} cy={y(lost.pitch)} r="3" style:stroke={colour(lost.component)} />
      {/each}
      <g class="note" style:--kind={colour(winner.component)}>
        <rect x={left} y={y(winner.pitch) - THICK / 2} width={room} height={THICK} />
        {#if room > 12}
          <text x={middle} y={y(winner.pitch) + 3.5}>{initial(winner.component)}</text>
        {/if}
      </g>
    {/each}
  </svg>
  {#if position !== undefined}<div class="playhead" style:translate="{x(position)}px"></div>{/if}
</div>
<ul class="row soft" aria-label="Who chose each note">
  {#each tune.components as { name, about } (name)}
    <li title={about}><b style:--kind={colour(name)}>{initial(name)}</b>{title(name)}</li>
  {/each}
  <li><i></i>A nominee that lost</li>
</ul>

<style>
  .decisions {
    position: relative;
    overflow: auto hidden;
    border-radius: var(--radius-small);
    cursor: pointer;
  }
  svg {
    display: block;
    font-size: 11px;
  }
  .bar {
    fill: var(--well);
    opacity: 0.35;

    &.even {
      opacity: 0.8;
    }
  }
  .number {
    fill: var(--soft);
  }
  .chord {
    rx: 6px;
    fill: color-mix(in oklab, var(--harmony) 16%, var(--card));
  }
  .symbol {
    fill: color-mix(in oklab, var(--harmony) 60%, var(--ink));
    font-size: 12px;
    font-weight: 700;
  }
  .chosen {
    rx: 5px;
    fill: var(--card);
    stroke: var(--ink);
    stroke-width: 1.5;
  }
  circle {
    fill: var(--card);
    stroke-width: 1.5;
  }
  .note rect {
    rx: 5px;
    fill: color-mix(in oklab, var(--kind) 85%, var(--ink));
  }
  .note text {
    fill: var(--card);
    font-size: 10px;
    font-weight: 800;
    text-anchor: middle;
  }
  .playhead {
    position: absolute;
    inset: 0 auto 0 0;
    width: 2px;
    background: var(--ink);
    will-change: transform;
  }
  ul {
    gap: var(--s1) var(--s4);
    font-size: var(--small);
  }
  li {
    display: flex;
    align-items: center;
    gap: var(--s1);
  }
  b {
    width: 1.4rem;
    border-radius: 5px;
    background: color-mix(in oklab, var(--kind) 85%, var(--ink));
    color: var(--card);
    font-size: 10px;
    text-align: center;
  }
  i {
    width: 8px;
    height: 8px;
    border: 1.5px solid;
    border-radius: 50%;
  }
</style>
