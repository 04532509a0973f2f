<script lang="ts">
  import { api } from "../../api/client";
  import { startRanking } from "../../api/rankings.svelte";
  import type { RankingSummary } from "../../api/types";
  import Confirm from "../../ui/Confirm.svelte";
  import SavedCard from "../../ui/SavedCard.svelte";
  import { count } from "../../words";
  import ChooseMelody from "./ChooseMelody.svelte";

  let { rankings }: { rankings: RankingSummary[] } = $props();
  let choosing = $state(false);
  let doomed = $state.raw<RankingSummary>();

  async function drop({ id }: RankingSummary) {
    await api.DELETE("/api/rankings/{ref}", { params: { path: { ref: id } } });
    rankings = rankings.filter((ranking) => ranking.id !== id);
  }
</script>

<div class="page stack">
  <header class="row spread">
    <h1>Rankings</h1>
    <div class="row">
      <a class="button" href="/accompany/"><span class="icon wand"></span>Accompany a melody</a>
      <button class="button primary" onclick={() => (choosing = true)}>
        <span class="icon plus"></span>New ranking
      </button>
    </div>
  </header>
  {#if rankings.length}
    <ul class="cards">
      {#each rankings as ranking (ranking.id)}
        <SavedCard
          title={ranking.title}
          href="/rankings/{ranking.id}/"
          updated={ranking.updated}
          verb="Delete"
          ondrop={() => (doomed = ranking)}
        >
          <span>{count(ranking.candidates, "accompaniment")}</span>
        </SavedCard>
      {/each}
    </ul>
  {:else}
    <div class="card empty">
      <h2>Which accompaniment answers your melody best?</h2>
      <p>
        Choose a melody, then bring accompaniments: files, songs from the library, or chords that
        you type. Motet puts them in order, and shows which bars and notes help or clash.
      </p>
      <button class="button" onclick={() => (choosing = true)}>Choose a melody</button>
    </div>
  {/if}
</div>

{#if choosing}
  <ChooseMelody
    others="The other parts together become the first accompaniment, to compare others with."
    verb="Start the ranking"
    onchoose={({ song }, part) => startRanking(song, part)}
    onclose={() => (choosing = false)}
  />
{/if}
{#if doomed}
  {const ranking = $derived(doomed)}
  <Confirm
    title="Delete {ranking.title}?"
    consequence="Its accompaniments, listening studies and ratings go with it. This cannot be undone."
    verb="Delete"
    action={() => drop(ranking)}
    onclose={() => (doomed = undefined)}
  />
{/if}
