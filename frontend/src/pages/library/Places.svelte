<!-- The places in a library: whose songs, and which collection. -->
<script lang="ts" module>
  import type { Query } from "../search/types";

  export type Place = Pick<Query, "whose" | "show" | "collection">;
</script>

<script lang="ts">
  import Dialog from "../../ui/Dialog.svelte";
  import NewCollection from "./NewCollection.svelte";
  import type { Shelves } from "./types";

  interface Props {
    shelves: Shelves;
    here: Place;
    ongo: (place: Place) => void;
    onchange: () => Promise<unknown>;
  }
  let { shelves, here, ongo, onchange }: Props = $props();
  let making = $state(false);

  const { songs, fragments, shared, starters, deleted, collections } = $derived(shelves);
  const isHere = (place: Place) =>
    (["whose", "show", "collection"] as const).every((name) => here[name] == place[name]);
</script>

{#snippet door(icon: string, name: string, size: number, place: Place, isShared = false)}
  <button aria-current={isHere(place) ? "page" : undefined} onclick={() => ongo(place)}>
    <span class="icon {icon}"></span>
    <span class="clip" title={name}>{name}</span>
    {#if isShared}<span class="icon users" role="img" aria-label="Shared"></span>{/if}
    <small>{size.toLocaleString("en")}</small>
  </button>
{/snippet}

<nav aria-label="Places in the library">
  {@render door("library", "Everything", songs + fragments + shared + starters, {})}
  {@render door("music", "Your songs", songs, { whose: "mine", show: "songs" })}
  {#if fragments}
    {@render door("bookmark", "Your fragments", fragments, { whose: "mine", show: "fragments" })}
  {/if}
  {#if shared}{@render door("users", "From your classes", shared, { whose: "class" })}{/if}
  {@render door("sparkles", "Starters", starters, { whose: "starters" })}
  <p class="eyebrow">Collections</p>
  {#each collections as { id, title, pieces, shared_by, classes } (id)}
    {@render door("folder", title, pieces, { collection: id }, !!shared_by || classes.length > 0)}
  {/each}
  <button class="soft" onclick={() => (making = true)}>
    <span class="icon folder-plus"></span>New collection
  </button>
  {#if deleted}
    <a class="soft" href="/library/deleted/">
      <span class="icon trash"></span>Recently deleted<small>{deleted.toLocaleString("en")}</small>
    </a>
  {/if}
</nav>

{#if making}
  <Dialog title="A new collection" onclose={() => (making = false)}>
    <p>Keep songs together for a topic, a class or a concert. A song can be in any number.</p>
    <NewCollection
      onmade={async ({ id }) => {
        await onchange();
        making = false;
        ongo({ collection: id });
      }}
    />
  </Dialog>
{/if}

<style>
  nav {
    display: flex;
    flex-wrap: wrap;
    gap: var(--s1);
    max-height: 9.75rem;
    margin: calc(-1 * var(--s1));
    padding: var(--s1);
    overflow: auto;
  }
  button,
  a {
    display: flex;
    flex: none;
    align-items: center;
    gap: var(--s2);
    max-width: 18rem;
    min-height: 2.5rem;
    padding-inline: var(--s3);
    border-radius: 2rem;
    font-size: 0.93rem;
    font-weight: 600;
    text-decoration: none;
    white-space: nowrap;

    &:hover {
      background: var(--well);
    }
    &[aria-current] {
      background: var(--ink);
      color: var(--paper);
    }
  }
  small {
    margin-left: auto;
    font-weight: 400;
    font-variant-numeric: tabular-nums;
  }
  .eyebrow {
    display: none;
  }
  @media (max-width: 32rem) {
    nav {
      flex-wrap: nowrap;
    }
  }
  @media (min-width: 60rem) {
    nav {
      position: sticky;
      top: var(--s4);
      flex-flow: column;
      max-height: calc(100dvh - 2 * var(--s4));
    }
    .eyebrow {
      display: block;
      padding: var(--s4) var(--s3) var(--s1);
    }
    a {
      margin-top: var(--s4);
    }
  }
</style>
