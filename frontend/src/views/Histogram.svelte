<!-- Shares as bars that can be pressed: upright along a scale, or in rows from most to least. -->
<script lang="ts" module>
  export interface Column {
    key: string;
    text: string;
    detail: string;
    /** One bar for each, in the order of the legend. */
    shares: number[];
    /** Drawn as a tick, to compare with. */
    usual?: number | null;
    rare?: boolean;
  }
</script>

<script lang="ts">
  import { share } from "../words";

  interface Props {
    label: string;
    columns: Column[];
    ordered: boolean;
    legend?: string[];
    usual?: string;
    chosen?: string;
    onchoose?: (key: string) => void;
    /** For bars that are counts, not shares: says one in words. */
    counted?: (amount: number) => string;
  }

  let { label, columns, ordered, legend = [], usual, chosen, onchoose, counted }: Props = $props();
  let width = $state(0);

  const top = $derived(Math.max(1e-9, ...columns.flatMap((c) => [...c.shares, c.usual ?? 0])));
  const longest = $derived(Math.max(2, ...columns.map(({ text }) => text.length)));
  const upright = $derived(ordered && width / columns.length > longest * 7.5 + 2);
  const ticks = $derived(usual && columns.some((column) => typeof column.usual === "number"));

  function spoken({ detail, shares, rare }: Column) {
    const amounts = shares.map((each, i) =>
      `${legend[i] ?? ""} ${(counted ?? share)(each)}`.trim(),
    );
    return `${detail}: ${amounts.join(", ")}${rare ? ", an exception" : ""}`;
  }
</script>

<div class="chart" bind:clientWidth={width}>
  <ul class={upright ? "upright" : "rows"} style:--label="{longest + 1}ch" aria-label={label}>
    {#each columns as column (column.key)}
      <li>
        <svelte:element
          this={onchoose ? "button" : "div"}
          class={["column", { rare: column.rare }]}
          role={onchoose ? undefined : "img"}
          title={spoken(column)}
          aria-label={spoken(column)}
          aria-pressed={onchoose && column.key === chosen}
          onclick={() => onchoose?.(column.key)}
        >
          <span class="text">{column.text}</span>
          <span class="track">
            {#each column.shares as each, i (i)}
              <span class="bar series-{i}" style:--size={each / top}>
                <small>{counted ? each || "" : share(each, upright)}</small>
              </span>
            {/each}
            {#if ticks}<span class="tick" style:--size={(column.usual ?? 0) / top}></span>{/if}
          </span>
        </svelte:element>
      </li>
    {/each}
  </ul>
  <p class="legend row soft">
    {#each legend as name, i (i)}<span><i class="bar series-{i}"></i>{name}</span>{/each}
    {#if ticks}<span><i class="tick"></i>{usual}</span>{/if}
    {#if upright && !counted}<span>Figures are percentages.</span>{/if}
  </p>
</div>

<style>
  .chart {
    display: grid;
    gap: var(--s2);
    font-size: var(--small);
  }
  .column {
    display: flex;
    width: 100%;
    border-radius: 0.45rem;

    &:is(button):hover,
    &[aria-pressed="true"] {
      background: var(--well);
    }
    &[aria-pressed="true"] {
      --fill: var(--melody);
      font-weight: 700;
    }
  }
  .track {
    position: relative;
    display: flex;
    flex: 1;
    gap: 1px;
  }
  .bar {
    position: relative;
    border-radius: 0.3rem;
    background: var(--fill, var(--texture));
    transition:
      width var(--ease),
      height var(--ease);
  }
  .series-1 {
    /* Striped, so that the two do not differ by colour alone. */
    background: repeating-linear-gradient(
      135deg,
      var(--rhythm) 0 4px,
      color-mix(in oklab, var(--rhythm) 60%, var(--card)) 4px 6px
    );
  }
  small {
    position: absolute;
    color: var(--soft);
    font-size: 0.72rem;
    font-variant-numeric: tabular-nums;
    white-space: nowrap;
  }
  .tick {
    position: absolute;
    border-radius: 1px;
    background: var(--ink);
  }

  .upright {
    display: flex;
    justify-content: center;

    li {
      flex: 1;
      min-width: 0;
      max-width: 5rem;
    }
    .column {
      flex-direction: column-reverse;
      height: 14rem;
      padding: 1.3rem 8% var(--s1);
    }
    .text {
      align-self: center;
      padding-top: var(--s1);
      font-size: 0.75rem;
      white-space: nowrap;
    }
    .track {
      align-items: end;
    }
    .bar {
      flex: 1;
      height: max(1px, var(--size) * 100%);
    }
    small {
      bottom: 100%;
      left: 50%;
      translate: -50%;
    }
    .tick {
      inset: auto 20% calc(var(--size) * 100%);
      height: 2px;
    }
  }

  .rows {
    columns: max(19rem, var(--label) + 12rem);
    column-gap: var(--s5);

    &:not(:has(li:nth-child(9))) {
      columns: 1;
    }
    li {
      break-inside: avoid;
    }
    .column {
      align-items: center;
      gap: var(--s2);
      min-height: 1.6rem;
      padding: 2px 3rem 2px var(--s2);
    }
    .text {
      flex: none;
      width: min(var(--label), 55%);
      line-height: 1.2;
      text-align: right;
    }
    .track {
      flex-direction: column;
    }
    .bar {
      width: max(1px, var(--size) * 100%);
      height: 0.85rem;
    }
    small {
      left: calc(100% + 0.4rem);
      line-height: 0.85rem;
    }
    .tick {
      inset: -2px auto -2px calc(var(--size) * 100%);
      width: 2px;
      opacity: 0.55;
    }
  }

  .legend {
    gap: var(--s1) var(--s4);

    i {
      position: static;
      display: inline-block;
      width: 1rem;
      height: 0.6rem;
      margin-right: var(--s2);
    }
    .tick {
      width: 2px;
      height: 0.8rem;
    }
    .upright + & .tick {
      width: 1rem;
      height: 2px;
      vertical-align: middle;
    }
  }
</style>
