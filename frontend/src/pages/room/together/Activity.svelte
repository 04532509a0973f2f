<!-- The newest lines of the room's log, each with how it moved the flow score. -->
<script lang="ts">
  import { signed } from "../../../words";
  import { getStudio } from "../studio.svelte";

  const studio = getStudio();
  const entries = $derived(
    studio.state.entries
      .filter(({ words }) => words)
      .slice(-8)
      .reverse(),
  );
</script>

{#if entries.length}
  <section aria-label="Recent changes">
    <h2 class="eyebrow">Recent changes</h2>
    <ol aria-live="polite">
      {#each entries as { seq, author, name, words, moved } (seq)}
        <li>
          <strong>{author === studio.room.you ? "You" : name}</strong>
          {words}
          {#if moved && Math.abs(moved) >= 0.005}
            <data class={{ up: moved > 0 }} value={moved}>
              flow {moved > 0 ? "▲ +" : "▼ "}{signed(moved)}
            </data>
          {/if}
        </li>
      {/each}
    </ol>
  </section>
{/if}

<style>
  h2 {
    margin-bottom: var(--s2);
    font-family: var(--text);
  }
  li {
    padding: 3px 0;
    color: var(--soft);
    font-size: var(--small);
    line-height: 1.35;
  }
  strong {
    color: var(--ink);
  }
  data {
    font-weight: 600;
    white-space: nowrap;
  }
  .up {
    color: var(--good);
  }
</style>
