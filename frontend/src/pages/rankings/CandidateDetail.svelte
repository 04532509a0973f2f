<!-- An accompaniment with the melody, to hear and see, and why it scored as it did. -->
<script lang="ts">
  import { api, data } from "../../api/client";
  import type { LiveRanking } from "../../api/rankings.svelte";
  import type { Page, PageQuery, Pair, Row } from "../../api/types";
  import Confirm from "../../ui/Confirm.svelte";
  import DownloadMenu from "../../ui/DownloadMenu.svelte";
  import { attempt } from "../../ui/toasts.svelte";
  import Stage from "../../views/Stage.svelte";
  import Reasons from "./Reasons.svelte";

  let { ranking, row }: { ranking: LiveRanking; row: Row } = $props();
  let pair = $state.raw<Pair>();
  let removing = $state(false);

  // A row is new at every refresh. These change only when its music or its score does.
  const id = $derived(row.id);
  const stamp = $derived(`${row.version} ${row.state}`);

  $effect(() => {
    const asked = stamp;
    void attempt(async () => {
      const found = await ranking.pair({ id });
      if (asked === stamp) pair = found;
    });
  });

  function engrave(query: PageQuery) {
    const params = { ...ranking.rowPath(row).params, query };
    return data<Page>(
      api.GET("/api/rankings/{ref}/candidates/{candidate_id}/notation", { params }),
    );
  }
</script>

<section class="stack" aria-label="Details of {row.name}">
  {#if row.score?.place}<Reasons score={row.score} />{/if}
  {#if pair}
    <Stage
      song={pair.song}
      flow={pair.flow ?? undefined}
      marks={row.score?.notes}
      loop={false}
      {engrave}
    />
  {:else}
    <div class="empty"><span class="icon spinner"></span></div>
  {/if}
  <div class="row end">
    <DownloadMenu url="/api/rankings/{ranking.view.ref}/candidates/{id}/download" />
    {#if ranking.view.mine}
      <button class="button" onclick={() => (removing = true)}>
        <span class="icon trash"></span>Remove
      </button>
    {/if}
  </div>
</section>

{#if removing}
  <Confirm
    title="Remove {row.name}?"
    consequence="It leaves this ranking. Listening studies that have it keep it."
    verb="Remove"
    action={() => ranking.remove(row)}
    onclose={() => (removing = false)}
  />
{/if}

<style>
  section {
    padding-bottom: var(--s4);
  }
</style>
