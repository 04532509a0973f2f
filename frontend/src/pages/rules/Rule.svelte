<!-- One rule: in words, as a histogram, and in real passages. -->
<script lang="ts">
  import { answer } from "../../api/answer.svelte";
  import { api } from "../../api/client";
  import type { Label, RuleHistogram } from "../../api/types";
  import Answered from "../../ui/Answered.svelte";
  import DownloadMenu from "../../ui/DownloadMenu.svelte";
  import Histogram from "../../views/Histogram.svelte";
  import { count, share } from "../../words";
  import Given from "./Given.svelte";
  import { CHARTS, type Explorer } from "./explorer.svelte";
  import Passages from "./Passages.svelte";

  let { explorer, rule }: { explorer: Explorer; rule: string } = $props();
  const { ref, raw } = $derived(explorer);
  const query = $derived({ ...explorer.knobs, context: explorer.get("context") });

  let passages = $state<Passages>();

  const histogram = answer<RuleHistogram>()(
    () => ({ path: { ref, rule }, query: { ...query, cell: explorer.get("cell") } }),
    (params) => api.GET("/api/styles/{ref}/rules/{rule}", { params }),
  );
  const chosen: Label | undefined = $derived.by(() => {
    const bars = histogram.value?.bars ?? [];
    const named = (key?: string | null) => bars.find(({ label }) => label.key === key);
    const notable = bars.find((bar) => bar.notable && bar.count);
    const tallest = bars.toSorted((a, b) => b.count - a.count)[0];
    return (named(explorer.get("cell")) ?? notable ?? tallest)?.label;
  });

  function press(cell: string) {
    explorer.adjust({ cell });
    passages?.hear();
  }

  function columns({ bars, deviation }: RuleHistogram) {
    return bars.map(({ label, share, bent, usual, rare }) => ({
      ...label,
      text: raw ? label.raw : label.text,
      shares: [bent],
      usual: deviation ? share : usual,
      rare,
    }));
  }
</script>

<section class="card" aria-label="The rule">
  <Answered answer={histogram}>
    {#snippet children(found)}
      <header>
        <h2>{found.rule.title}</h2>
        <p class="sentence">{found.sentence}</p>
        <small class="soft">{found.rule.looks_at}</small>
        {#if raw}<code>{found.rule.notation}</code>{/if}
      </header>
      {#if found.contexts.length}
        <Given {found} {raw} onchoose={(context) => explorer.adjust({ context, cell: null })} />
      {/if}
      <Histogram
        label={found.heading}
        columns={columns(found)}
        ordered={found.ordered}
        legend={found.deviation ? ["As bent"] : []}
        usual={found.deviation ? "In the music" : "Whatever came before"}
        chosen={chosen?.key}
        onchoose={press}
      />
      {#if found.rule.sentence !== found.sentence}
        <p><b>Overall:</b> {found.rule.sentence}</p>
      {/if}
      <footer class="row spread soft">
        <span>
          Counted {count(found.total, "time")}.
          {#if found.rest}
            Not drawn: {count(found.rest.cells, "rarer kind")}, {share(found.rest.share)} in all.
          {/if}
          Press a bar to hear it.
        </span>
        <span class="row">
          <label><input type="checkbox" bind:checked={explorer.raw} /> The paper’s notation</label>
          <DownloadMenu
            url="/api/styles/{ref}/rules/{rule}/download"
            {query}
            formats={[...CHARTS]}
          />
        </span>
      </footer>
    {/snippet}
  </Answered>
</section>

{#if histogram.value && chosen}
  <Passages
    bind:this={passages}
    {ref}
    rule={histogram.value.rule.id}
    context={histogram.value.context?.key ?? "all"}
    cell={chosen}
  />
{/if}

<style>
  header {
    display: grid;
    gap: var(--s1);
  }
  h2 {
    font-size: 1.6rem;
  }
  .sentence {
    max-width: 52rem;
    font-size: 1.1rem;
  }
  footer {
    font-size: var(--small);

    .row {
      gap: var(--s4);
      color: var(--ink);
    }
  }
</style>
