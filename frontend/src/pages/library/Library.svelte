<script lang="ts">
  import { Library } from "../../api/library.svelte";
  import type { Piece } from "../../api/types";
  import { player } from "../../sound/player.svelte";
  import Confirm from "../../ui/Confirm.svelte";
  import Progress from "../../ui/Progress.svelte";
  import { attempt } from "../../ui/toasts.svelte";
  import PieceCard from "./PieceCard.svelte";
  import { matching } from "./pieces";
  import Uploader from "./Uploader.svelte";
  import Uploads from "./Uploads.svelte";

  const library = new Library();
  void attempt(() => library.load());
  player.prepare();

  let search = $state("");
  let doomed = $state.raw<Piece>();

  const pieces = $derived(matching(library.listing?.pieces ?? [], search));
  const own = $derived(pieces.filter(({ slug }) => !slug).reverse());
  const starters = $derived(pieces.filter(({ slug }) => slug));
</script>

<div class="page stack">
  <header class="row spread">
    <h1>Library</h1>
    <input type="search" placeholder="Search songs" aria-label="Search songs" bind:value={search} />
  </header>
  <Uploader {library} />
  <Uploads {library} />
  {#if own.length}
    <h2>Your songs <small class="soft">Private until you put one in a room</small></h2>
    <ul class="cards">
      {#each own as piece (piece.id)}<PieceCard {piece} ondelete={() => (doomed = piece)} />{/each}
    </ul>
  {/if}
  {#if starters.length}
    <h2>Starter songs</h2>
    <ul class="cards">
      {#each starters as piece (piece.id)}<PieceCard {piece} />{/each}
    </ul>
  {/if}
  {#if library.listing?.preparing}
    <Progress job={library.listing.preparing} />
  {:else if search && !pieces.length}
    <div class="empty"><p>No song matches “{search}”. Try a title, a style or a key.</p></div>
  {/if}
</div>

{#if doomed}
  {const piece = $derived(doomed)}
  <Confirm
    title="Delete {piece.title}?"
    consequence="It leaves your library. Rooms that already use it keep it."
    verb="Delete"
    action={() => library.remove(piece)}
    onclose={() => (doomed = undefined)}
  />
{/if}

<style>
  h2 {
    margin-top: var(--s3);
  }
  small {
    margin-left: var(--s2);
    font: var(--small) var(--text);
    letter-spacing: 0;
  }
</style>
