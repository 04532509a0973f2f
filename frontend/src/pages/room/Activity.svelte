<!-- The newest lines of the room's log. -->
<script lang="ts">
  import type { Entry } from "../../api/types";

  let { entries, you }: { entries: Entry[]; you: number } = $props();
</script>

{#if entries.length}
  <section aria-label="Recent changes">
    <h2 class="eyebrow">Recent changes</h2>
    <ol aria-live="polite">
      {#each entries.slice(-6).reverse() as { seq, author, name, words } (seq)}
        <li><strong>{author === you ? "You" : name}</strong> {words}</li>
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
