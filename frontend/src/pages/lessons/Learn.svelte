<!-- A rule in words, in passages to see and hear, and as a histogram whose bars play. -->
<script lang="ts">
  import { tick } from "svelte";

  import { api, data } from "../../api/client";
  import type { Excerpt as Shape } from "../../api/types";
  import { player } from "../../sound/player.svelte";
  import { attempt } from "../../ui/toasts.svelte";
  import Excerpt from "../../views/Excerpt.svelte";
  import Histogram from "../../views/Histogram.svelte";
  import { count } from "../../words";
  import DrawnAs from "../rules/DrawnAs.svelte";
  import ExcerptGrid from "../rules/ExcerptGrid.svelte";
  import type { Lesson, Step } from "./types";

  let { lesson, step }: { lesson: Lesson; step: Step } = $props();
  const { chart, contrast, law } = $derived(step);

  let heard = $state.raw<{ cell: string; take: number; excerpt: Shape }>();
  let example = $state<Excerpt>();

  /** Pressing a bar again gives another passage. */
  async function hear(cell: string) {
    player.wake();
    const query = { cell, take: cell === heard?.cell ? heard.take + 1 : 0 };
    const params = { path: { ref: lesson.ref, step_id: step.id }, query };
    const found = api.GET("/api/lessons/{ref}/steps/{step_id}/example", { params });
    heard = { ...query, excerpt: await data<Shape>(found) };
    await tick();
    example?.play();
  }
</script>

<section class="card stack" aria-label="The rule">
  <h2>{step.title}</h2>
  <div class="words">
    <div class="stack">
      {#each step.text.split(/\n+/) as paragraph, i (i)}<p>{paragraph}</p>{/each}
    </div>
    {#if law}
      <aside class="notice">
        <p class="eyebrow">The rule</p>
        <p><b>{law.law}</b></p>
        <p class="soft">{law.corpus}</p>
      </aside>
    {/if}
  </div>
  {#if contrast}
    <h3>{contrast.heading}</h3>
    <Histogram
      label={contrast.heading}
      columns={contrast.bars.map((bar, i) => ({ ...bar, key: String(i) }))}
      ordered={contrast.ordered}
      legend={["Your writing", lesson.music]}
    />
  {/if}
  {#if step.clips.length}
    {#if !lesson.by_ear}<div class="row end"><DrawnAs /></div>{/if}
    <ExcerptGrid items={step.clips} />
  {/if}
</section>

{#if chart}
  <section class="card stack" aria-label="What the music does">
    <header>
      <p class="eyebrow">{lesson.music}, counted {count(chart.total, "time")}</p>
      <h2>{chart.heading}</h2>
      <p class="soft">{lesson.by_ear ? "" : chart.sentence} Press a bar to hear an example.</p>
    </header>
    <Histogram
      label={chart.heading}
      columns={chart.bars.map(({ label, share }) => ({ ...label, shares: [share] }))}
      ordered={chart.ordered}
      chosen={heard?.cell}
      onchoose={(cell) => attempt(() => hear(cell))}
    />
    {#key heard}
      {#if heard}<Excerpt bind:this={example} excerpt={heard.excerpt} />{/if}
    {/key}
  </section>
{/if}

<style>
  section:first-child h2 {
    font-size: 1.6rem;
  }
  header {
    display: grid;
    gap: var(--s1);
  }
  .words {
    display: flex;
    flex-wrap: wrap;
    align-items: start;
    justify-content: space-between;
    gap: var(--s4) var(--s6);

    > div {
      flex: 2 1 26rem;
      gap: var(--s3);
      max-width: 46rem;
      font-size: 1.08rem;
    }
  }
  /* Each pair of bars stands apart from the next. */
  section :global(.rows li:has(.series-1)) {
    margin-bottom: var(--s2);
  }
  aside {
    display: grid;
    flex: 1 1 16rem;
    gap: var(--s1);
  }
</style>
