<!-- The library in a dialog: search it, listen, and do something with a song. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import type { Library } from "../../api/library.svelte";
  import type { Piece } from "../../api/types";
  import Progress from "../../ui/Progress.svelte";
  import KindLabel from "../../views/KindLabel.svelte";
  import Listen from "../../views/Listen.svelte";
  import { summary } from "../../words";
  import { matching, notesOf, shelves } from "./pieces";

  interface Props {
    library: Library;
    suits?: (piece: Piece) => boolean;
    action: Snippet<[Piece]>;
  }
  let { library, suits = () => true, action }: Props = $props();
  let search = $state("");

  const found = $derived(matching(library.listing?.pieces ?? [], search).filter(suits));
  const pieces = $derived(Object.values(shelves(found)).flat());
</script>

<input type="search" placeholder="Search songs" aria-label="Search songs" bind:value={search} />
<ul>
  {#each pieces as piece (piece.id)}
    <li>
      <Listen what={piece.title} load={() => notesOf(piece)} />
      <div>
        <h3 class="clip">{piece.title}</h3>
        <p class="soft clip">
          {#if piece.kind}<KindLabel kind={piece.kind} /> · {piece.blurb}
          {:else}{piece.style || "Yours"} · {summary(piece.facts)}{/if}
        </p>
      </div>
      {@render action(piece)}
    </li>
  {:else}
    {#if search}<li class="soft">No song matches “{search}”.</li>{/if}
  {/each}
</ul>
{#if library.listing?.preparing}<Progress job={library.listing.preparing} />{/if}

<style>
  ul {
    height: 28rem;
    min-height: 8rem;
    margin-inline: calc(-1 * var(--s1));
    padding-inline: var(--s1);
    overflow-y: auto;
  }
  li {
    display: flex;
    align-items: center;
    gap: var(--s3);
    padding: var(--s2) 0;
  }
  li + li {
    border-top: 1px solid var(--line);
  }
  div {
    flex: 1;
    min-width: 0;
  }
  p {
    font-size: var(--small);
  }
</style>
