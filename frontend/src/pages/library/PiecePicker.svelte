<!-- The library in a dialog: search it, listen, and do something with a song. -->
<script lang="ts">
  import { type Snippet, untrack } from "svelte";
  import type { Library } from "../../api/library.svelte";
  import type { Piece } from "../../api/types";
  import Progress from "../../ui/Progress.svelte";
  import KindLabel from "../../views/KindLabel.svelte";
  import Listen from "../../views/Listen.svelte";
  import { summary } from "../../words";
  import { Search } from "../search/search.svelte";
  import SearchBar from "../search/SearchBar.svelte";
  import SearchFoot from "../search/SearchFoot.svelte";
  import type { Query } from "../search/types";
  import { notesOf, provenance } from "./pieces";

  interface Props {
    library: Library;
    /** What a piece must have to be of use here. */
    having?: Query["having"];
    action: Snippet<[Piece]>;
  }
  let { library, having, action }: Props = $props();

  const search = new Search({
    get fixed() {
      return { having };
    },
  });
  $effect(() => void (library.arrivals && untrack(() => search.refresh())));
</script>

<SearchBar {search} compact />
<div class="found">
  <ul>
    {#each search.pieces as piece (piece.id)}
      <li>
        <Listen what={piece.title} load={() => notesOf(piece)} />
        <div>
          <h3 class="clip">{piece.title}</h3>
          <p class="soft clip">
            {#if piece.kind}<KindLabel kind={piece.kind} /> · {piece.blurb}
            {:else}{provenance(piece)} · {summary(piece.facts)}{/if}
          </p>
        </div>
        {@render action(piece)}
      </li>
    {/each}
  </ul>
  <SearchFoot {search} />
</div>
{#if library.listing?.preparing}<Progress job={library.listing.preparing} />{/if}

<style>
  .found {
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
  li div {
    flex: 1;
    min-width: 0;
  }
  p {
    font-size: var(--small);
  }
</style>
