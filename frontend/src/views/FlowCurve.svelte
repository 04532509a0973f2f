<!-- Each bar's flow, drawn under that bar, against the level of a typical real song. -->
<script lang="ts">
  import type { Bar, Flow } from "../api/types";
  import { signed } from "../words";
  import { curvePath } from "./geometry";

  interface Props {
    flow: Flow;
    bars: Bar[];
    x: (quarters: number) => number;
    width: number;
  }

  let { flow, bars, x, width }: Props = $props();

  const HEIGHT = 72;

  const low = $derived(Math.min(flow.landmarks.mismatched, ...flow.bars));
  const high = $derived(Math.max(flow.landmarks.true, ...flow.bars));
  const y = $derived((value: number) => 22 + ((high - value) / (high - low)) * (HEIGHT - 30));
  const points = $derived(
    bars.flatMap((bar, i) => {
      const value = flow.bars[i];
      if (value === undefined) return [];
      return [{ bar: bar.number, value, x: (x(bar.start) + x(bar.end)) / 2, y: y(value) }];
    }),
  );
  const line = $derived(
    curvePath([
      [x(0), points[0]?.y ?? 0],
      ...points.map(({ x, y }): [number, number] => [x, y]),
      [width, points.at(-1)?.y ?? 0],
    ]),
  );
</script>

<svg class="flow-curve" {width} height={HEIGHT}>
  <text x={x(0)} y="14">Flow, bar by bar. The dashed line is a typical real song.</text>
  <path class="area" d="{line}V{HEIGHT}H{x(0)}Z" />
  <path class="typical" d="M{x(0)} {y(flow.landmarks.true)}H{width}" />
  <path class="line" d={line} />
  {#each points as { bar, value, x, y } (bar)}
    <circle cx={x} cy={y} r="3.5"><title>Bar {bar}: {signed(value)}</title></circle>
  {/each}
</svg>

<style>
  svg {
    display: block;
    max-width: none;
    fill: none;
  }
  text {
    fill: var(--soft);
    font-size: 11px;
  }
  .area {
    fill: var(--flow);
    opacity: 0.09;
  }
  .line,
  circle {
    stroke: var(--flow);
    stroke-width: 2;
  }
  circle {
    fill: var(--card);
  }
  .typical {
    stroke: var(--soft);
    stroke-dasharray: 3 4;
  }
</style>
