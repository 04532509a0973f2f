<!-- A ranking's listening studies, for its owner. Ratings appear as they come in. -->
<script lang="ts">
  import { api, data } from "../../api/client";
  import type { LiveRanking } from "../../api/rankings.svelte";
  import type { Findings } from "../../api/types";
  import { attempt } from "../../ui/toasts.svelte";
  import NewStudy from "./NewStudy.svelte";
  import Study from "./Study.svelte";

  let { ranking }: { ranking: LiveRanking } = $props();
  let studies = $state.raw<Findings[]>([]);
  let choosing = $state(false);
  const judged = $derived(ranking.view.rows.filter(({ score }) => score?.place));

  async function refresh() {
    studies = await data<Findings[]>(api.GET("/api/rankings/{ref}/studies", ranking.path));
  }

  async function start(candidates: number[]) {
    await api.POST("/api/rankings/{ref}/studies", { ...ranking.path, body: { candidates } });
    choosing = false;
    await refresh();
  }

  void attempt(refresh);
  $effect(() => {
    const timer = setInterval(() => {
      // A refresh that fails is made up for by the next.
      if (!document.hidden && studies.some(({ link }) => link)) refresh().catch(() => {});
    }, 3000);
    return () => clearInterval(timer);
  });
</script>

{#each studies as study (study.id)}<Study {study} onchange={refresh} />{/each}
{#if judged.length > 1}
  <section class="card row spread">
    <div>
      <h2>Do listeners agree?</h2>
      <p class="soft">
        Send a link where people rate these blind, and see their ratings beside the flow score.
      </p>
    </div>
    <button class="button" onclick={() => (choosing = true)}>
      <span class="icon headphones"></span>New listening study
    </button>
  </section>
{/if}
{#if choosing}<NewStudy rows={judged} {start} onclose={() => (choosing = false)} />{/if}

<style>
  p {
    margin-top: var(--s1);
    font-size: 0.93rem;
  }
</style>
