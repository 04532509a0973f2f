<!-- What seems amiss with an accompaniment, and what has been put right. -->
<script lang="ts">
  import type { LiveRanking } from "../../api/rankings.svelte";
  import type { Row } from "../../api/types";
  import { attempt } from "../../ui/toasts.svelte";

  let { ranking, row }: { ranking: LiveRanking; row: Row } = $props();
  const { mine } = $derived(ranking.view);
  const noticed = $derived(row.score?.noticed ?? []);
</script>

{#if row.corrections.length}
  <div class="note">
    <span class="icon check"></span>
    <p>Corrected: {row.corrections.map(({ action }) => action.toLowerCase()).join(", then ")}.</p>
    {#if mine}
      <button class="button" onclick={() => attempt(() => ranking.undoCorrections(row))}>
        <span class="icon undo"></span>Undo
      </button>
    {/if}
  </div>
{/if}
{#if noticed.length}
  <div class="note noticed">
    <span class="icon wand"></span>
    <p>{noticed.map(({ words }) => words).join(" ")}</p>
    {#if mine}
      <button class="button" onclick={() => attempt(() => ranking.correct(row))}>
        {noticed.length > 1 ? "Put these right" : noticed[0]?.action}
      </button>
    {/if}
  </div>
{/if}

<style>
  .note {
    display: flex;
    flex-wrap: wrap;
    grid-column: 3 / -1;
    align-items: center;
    gap: var(--s2);
    padding: var(--s1) var(--s1) var(--s1) var(--s3);
    border-radius: 1.3rem;
    background: var(--well);
    font-size: 0.9rem;
    @media (width < 48rem) {
      grid-column: 1 / -1;
    }
  }
  .noticed {
    background: color-mix(in oklab, var(--rhythm) 14%, var(--card));
  }
  p {
    flex: 1 1 12rem;
  }
  .button {
    min-height: 2rem;
    font-size: var(--small);
  }
</style>
