<!-- The box, filters and order of a search by words. -->
<script lang="ts">
  import { count } from "../../words";
  import Filters from "./Filters.svelte";
  import "./icons.css";
  import Pill from "./Pill.svelte";
  import type { Search } from "./search.svelte";

  interface Props {
    search: Search;
    /** For a dialog, from which a link would lead away. */
    compact?: boolean;
    /** Whether to offer owners and collections, for a page that has no other way to them. */
    places?: boolean;
  }
  let { search, compact = false, places = compact }: Props = $props();
  const query = $derived(search.query);

  const SORTS = {
    newest: "Newest first",
    oldest: "Oldest first",
    title: "By title",
    composer: "By composer",
    tempo: "Slowest first",
    length: "Shortest first",
  };
</script>

<search>
  <div class="row">
    <label class="box">
      <span class="icon search soft"></span>
      <input
        type="search"
        placeholder="Title, composer or file name, or try “G minor 3/4”"
        aria-label="Search songs"
        maxlength="200"
        autocomplete="off"
        bind:value={() => query.q ?? "", (q) => (query.q = q)}
      />
    </label>
    {#if !compact}
      <a class="button" href="/search/"><span class="icon piano"></span>Search by music</a>
    {/if}
  </div>
  <div class="row pills">
    <Filters {query} {places} />
    <Pill
      label="Order"
      any={query.q?.trim() ? "Best match first" : "Usual order"}
      options={SORTS}
      bind:value={query.sort}
    />
  </div>
  <p class={["soft", { unseen: !search.answer.value?.forgiven }]} role="status">
    {#if search.answer.value?.forgiven}
      Nothing has exactly those words, so here is what comes close.
    {:else if search.narrowed && search.ready}
      {count(search.total, "song")} found
    {/if}
  </p>
</search>

<style>
  search {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--s2);
  }
  .box {
    display: grid;
    flex: 1 1 14rem;
    align-items: center;

    > * {
      grid-area: 1 / 1;
    }
    .icon {
      z-index: 1;
      margin-left: var(--s4);
    }
  }
  /* The order wraps along with the filters, and not on a line of its own. */
  .pills > :global([role="group"]) {
    display: contents;
  }
  .pills > :global(:last-child) {
    margin-left: auto;
  }
  input {
    padding-left: 2.7rem;
    border-radius: 2rem;
  }
  p {
    font-size: var(--small);
  }
</style>
