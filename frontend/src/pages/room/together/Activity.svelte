<!-- The newest lines of the room's log, each with how it moved the flow score. -->
<script lang="ts">
  import Moved from "../../../views/Moved.svelte";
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
          <Moved by={moved} />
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
</style>
