<script lang="ts">
  import { Library } from "../../api/library.svelte";
  import type { Piece } from "../../api/types";
  import { player } from "../../sound/player.svelte";
  import Progress from "../../ui/Progress.svelte";
  import { attempt } from "../../ui/toasts.svelte";
  import DeletePiece from "./DeletePiece.svelte";
  import PieceCard from "./PieceCard.svelte";
  import { matching, shelves } from "./pieces";
  import Uploader from "./Uploader.svelte";
  import Uploads from "./Uploads.svelte";

  const library = new Library();
  void attempt(() => library.load());
  player.prepare();

  let search = $state("");
  let doomed = $state.raw<Piece>();

  const pieces = $derived(matching(library.listing?.pieces ?? [], search));
  const { fragments, songs, starters } = $derived(shelves(pieces));
  const grooves = $derived(starters.filter(({ facts }) => facts.composer === "Motet"));
  const tunes = $derived(starters.filter((piece) => !grooves.includes(piece)));
</script>

{#snippet shelf(pieces: Piece[], name: string, about: string)}
  {#if pieces.length}
    <h2>{name} <small class="soft">{about}</small></h2>
    <ul class="cards">
      {#each pieces as piece (piece.id)}
        <PieceCard {piece} ondelete={piece.slug ? undefined : () => (doomed = piece)} />
      {/each}
    </ul>
  {/if}
{/snippet}

<div class="page stack">
  <header class="row spread">
    <h1>Library</h1>
    <input type="search" placeholder="Search songs" aria-label="Search songs" bind:value={search} />
  </header>
  <Uploader {library} />
  <Uploads {library} />
  {@render shelf(songs, "Your songs", "Private until you put one in a room")}
  {@render shelf(fragments, "Your fragments", "Ready for any room")}
  {@render shelf(
    grooves,
    "Starter grooves",
    "Open one to hear its fragments, and save those you like",
  )}
  {@render shelf(tunes, "Starter songs", "Old tunes that belong to everyone")}
  {#if library.listing?.preparing}
    <Progress job={library.listing.preparing} />
  {:else if search && !pieces.length}
    <div class="empty"><p>No song matches “{search}”. Try a title, a style or a key.</p></div>
  {/if}
</div>

{#if doomed}
  <DeletePiece
    piece={doomed}
    ondeleted={() => library.refresh()}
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
