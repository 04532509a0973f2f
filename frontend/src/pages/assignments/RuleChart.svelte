<!-- A frozen histogram, with what it counts and nothing of what it means. -->
<script lang="ts">
  import Histogram from "../../views/Histogram.svelte";
  import { count, share } from "../../words";
  import type { Chart, Facts } from "./types";

  let { chart, labels }: { chart: Chart; labels: Facts["labels"] } = $props();
  const form = $derived(labels === "names" ? "name" : "numbers");
  const columns = $derived(
    chart.cells.map((cell, at) => ({
      key: String(at),
      text: cell[form],
      detail: cell.name,
      shares: chart.shares.slice(at, at + 1),
    })),
  );
</script>

<figure class="stack">
  <figcaption>
    <p>{chart.looks_at}</p>
    {#if labels === "numbers"}<code class="soft">{chart.notation}</code>{/if}
  </figcaption>
  {#if chart.given}
    <p class="given row">
      <span class="soft">Given</span><b>{chart.given[form]}</b>
      <span class="icon arrow"></span>
      <span class="soft">{chart.n > 1 ? "what comes next is" : "there is"}…</span>
    </p>
  {/if}
  <Histogram label="The histogram" {columns} ordered={chart.ordered} />
  <small class="soft">
    Counted {count(chart.total, "time")} in {chart.dataset}.
    {#if chart.undrawn}Rarer values, {share(chart.undrawn)} in all, are not drawn.{/if}
  </small>
</figure>

<style>
  figure {
    gap: var(--s2);
  }
  .given b {
    padding: var(--s1) var(--s3);
    border: 1.5px solid var(--bass);
    border-radius: var(--radius-small);
    background: color-mix(in oklab, var(--bass) 12%, var(--card));
  }
</style>
