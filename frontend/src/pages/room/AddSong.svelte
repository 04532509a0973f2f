<!-- Choose songs for the shelf from the library, or upload them. -->
<script lang="ts">
  import type { Library } from "../../api/library.svelte";
  import type { Piece } from "../../api/types";
  import Dialog from "../../ui/Dialog.svelte";
  import Progress from "../../ui/Progress.svelte";
  import { attempt } from "../../ui/toasts.svelte";
  import Listen from "../../views/Listen.svelte";
  import { summary } from "../../words";
  import { matching, notesOf } from "../library/pieces";
  import Uploader from "../library/Uploader.svelte";
  import Uploads from "../library/Uploads.svelte";

  interface Props {
    library: Library;
    shelf: string[];
    onadd: (piece: Piece) => void;
    onclose: () => void;
  }

  let { library, shelf, onadd, onclose }: Props = $props();
  let search = $state("");

  void attempt(() => library.load());

  const found = $derived(matching(library.listing?.pieces ?? [], search));
  const pieces = $derived([
    ...found.filter(({ slug }) => !slug).reverse(),
    ...found.filter(({ slug }) => slug),
  ]);
</script>

<Dialog title="Add songs to the shelf" wide {onclose}>
  <Uploader {library} onread={onadd} />
  <Uploads {library} />
  <input type="search" placeholder="Search songs" aria-label="Search songs" bind:value={search} />
  <ul>
    {#each pieces as piece (piece.id)}
      {const shelved = $derived(shelf.includes(piece.song))}
      <li>
        <Listen what={piece.title} load={() => notesOf(piece)} />
        <div>
          <h3 class="clip">{piece.title}</h3>
          <p class="soft clip">{piece.style || "Yours"} · {summary(piece.facts)}</p>
        </div>
        <button
          class={["button", { quiet: shelved }]}
          aria-label={shelved ? `${piece.title} is on the shelf` : `Add ${piece.title}`}
          aria-disabled={shelved}
          onclick={() => shelved || onadd(piece)}
        >
          <span class="icon {shelved ? 'check' : 'plus'}"></span>{shelved ? "Added" : "Add"}
        </button>
      </li>
    {:else}
      {#if search}<li class="soft">No song matches “{search}”.</li>{/if}
    {/each}
  </ul>
  {#if library.listing?.preparing}<Progress job={library.listing.preparing} />{/if}
</Dialog>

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
  [aria-disabled="true"] {
    color: var(--soft);
    cursor: default;
  }
</style>
