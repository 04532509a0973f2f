<script lang="ts">
  import { untrack } from "svelte";
  import { SvelteSet } from "svelte/reactivity";

  import { Library } from "../../api/library.svelte";
  import { player } from "../../sound/player.svelte";
  import Progress from "../../ui/Progress.svelte";
  import { attempt } from "../../ui/toasts.svelte";
  import { Search } from "../search/search.svelte";
  import SearchBar from "../search/SearchBar.svelte";
  import SearchFoot from "../search/SearchFoot.svelte";
  import CollectionHeader from "./CollectionHeader.svelte";
  import "./icons.css";
  import PieceCard from "./PieceCard.svelte";
  import Places, { type Place } from "./Places.svelte";
  import Selection from "./Selection.svelte";
  import { getShelves, offerUndo } from "./shelves";
  import type { Shelves } from "./types";
  import Uploader from "./Uploader.svelte";
  import Uploads from "./Uploads.svelte";

  let { shelves }: { shelves: Shelves } = $props();

  const library = new Library();
  const search = new Search({ inUrl: true });
  const selected = new SvelteSet<string>();
  void attempt(() => Promise.all([library.load(), library.recall()]));
  player.prepare();

  const { query } = $derived(search);
  const collection = $derived(shelves.collections.find(({ id }) => id === query.collection));
  const own = $derived(collection?.shared_by ? undefined : collection);

  function refresh() {
    search.refresh();
    return attempt(async () => (shelves = await getShelves()));
  }

  function go({ whose, show, collection }: Place) {
    Object.assign(query, { whose, show, collection });
  }

  $effect(() => void (library.arrivals && untrack(refresh)));

  // What is ticked in one place must not be deleted unseen from another.
  $effect(() => {
    void [query.whose, query.show, query.collection];
    untrack(() => selected.clear());
  });

  const { deleted, title } = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  if (deleted) {
    history.replaceState(null, "", location.pathname);
    offerUndo(`“${title}”`, [deleted], refresh);
  }
</script>

<svelte:head><title>{collection?.title ?? "Library"} · Motet</title></svelte:head>

<div class="page">
  <aside><Places {shelves} here={query} ongo={go} onchange={refresh} /></aside>
  <div class="stack">
    {#if collection}
      <CollectionHeader
        {collection}
        {shelves}
        onchange={refresh}
        ondeleted={() => (go({}), refresh())}
      />
    {:else}
      <h1>Library</h1>
    {/if}
    {#if own}
      <Uploader {library} title="Upload songs into this collection" collection={own.id} />
    {:else if !query.collection && (query.whose ?? "mine") === "mine"}
      <Uploader {library} />
    {/if}
    <Uploads {library} />
    <SearchBar {search} />
    {#if search.pieces.length}
      <ul class="cards" aria-label="Songs">
        {#each search.pieces as piece (piece.id)}
          <PieceCard
            {piece}
            {shelves}
            bind:selected={
              () => selected.has(piece.id),
              (on) => (on ? selected.add(piece.id) : selected.delete(piece.id))
            }
          />
        {/each}
      </ul>
    {:else if search.answer.value && !search.narrowed && !library.listing?.preparing}
      <div class="empty">
        {#if own}
          <p>Nothing is in here yet. Drop files above, or tick some songs and press Collect.</p>
        {:else if query.whose === "mine"}
          <p>Songs that you upload are kept here, private until you share them.</p>
        {:else}
          <p>Nothing is shared with you here at the moment.</p>
        {/if}
        <button class="button" onclick={() => go({})}>Browse everything</button>
      </div>
    {/if}
    <SearchFoot {search} />
    {#if library.listing?.preparing}<Progress job={library.listing.preparing} />{/if}
    {#if selected.size}
      <Selection {selected} {search} {shelves} collection={own} onchange={refresh} />
    {/if}
  </div>
</div>

<style>
  .page {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--s4) var(--s5);
    max-width: 84rem;

    @media (min-width: 60rem) {
      grid-template-columns: 14rem minmax(0, 1fr);
    }
  }
  .cards {
    grid-template-columns: repeat(auto-fill, minmax(min(19rem, 100%), 1fr));
  }
</style>
