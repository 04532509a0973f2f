<!-- How far scoring has got, and the way to cancel it or carry on. -->
<script lang="ts">
  import type { LiveRanking } from "../../api/rankings.svelte";
  import Progress from "../../ui/Progress.svelte";
  import { attempt } from "../../ui/toasts.svelte";
  import { count } from "../../words";

  let { ranking }: { ranking: LiveRanking } = $props();
  const { rows, mine } = $derived(ranking.view);
  const waiting = $derived(
    rows.filter(({ state }) => state === "waiting").length + ranking.unsent.length,
  );
  const stopped = $derived(rows.filter(({ state }) => state === "stopped").length);
  const total = $derived(rows.length + ranking.unsent.length);
</script>

<svelte:window onbeforeunload={(event) => ranking.unsent.length && event.preventDefault()} />

<!-- One alone is over in a moment, and its own row says so. -->
{#if waiting > 1}
  <div class="notice row spread">
    <Progress job={{ label: "Scoring", done: total - waiting, total }} />
    {#if mine}<button class="button" onclick={() => attempt(() => ranking.cancel())}>
        Cancel
      </button>{/if}
  </div>
{:else if stopped}
  <div class="notice row spread" role="status">
    Scoring was cancelled with {count(stopped, "accompaniment")} to go.
    {#if mine}
      <button class="button" onclick={() => attempt(() => ranking.change({ scoring: true }))}>
        Carry on
      </button>
    {/if}
  </div>
{/if}
