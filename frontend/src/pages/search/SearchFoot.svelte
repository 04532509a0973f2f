<!-- What follows a search's results: more of them, or why there are none. -->
<script lang="ts">
  import More from "./More.svelte";
  import type { Search } from "./search.svelte";

  let { search }: { search: Search } = $props();
  const words = $derived(search.answer.question?.query.q?.trim());
</script>

{#if search.answer.problem}
  <p class="notice error" role="alert">{search.answer.problem}</p>
{:else if search.ready && search.narrowed && !search.total}
  <div class="empty">
    <p>
      No song here matches {words ? `“${words}”` : "these filters"}. Try fewer words or filters.
    </p>
    <button class="button" onclick={() => search.clear()}>Clear the search</button>
  </div>
{/if}
<More shown={search.pieces.length} total={search.total} onclick={() => search.more()} />
