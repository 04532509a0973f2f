<!-- What can be done with the songs that are ticked. -->
<script lang="ts">
  import type { SvelteSet } from "svelte/reactivity";

  import { attempt, toasts } from "../../ui/toasts.svelte";
  import type { Search } from "../search/search.svelte";
  import Collect from "./Collect.svelte";
  import ShareWithClass from "./ShareWithClass.svelte";
  import { changeCollection, deleteWithUndo, holdsOf, isOwn, nameOf } from "./shelves";
  import type { Collection, Shelves } from "./types";

  interface Props {
    selected: SvelteSet<string>;
    search: Search;
    shelves: Shelves;
    /** The person's own collection that is on show. */
    collection?: Collection;
    onchange: () => unknown;
  }
  let { selected, search, shelves, collection, onchange }: Props = $props();
  let dialog = $state<"collect" | "share">();

  const chosen = $derived({
    ids: [...selected],
    known: search.pieces.filter(({ id }) => selected.has(id)),
  });
  const anyOwn = $derived(holdsOf(chosen, isOwn) !== false);
  const onclose = () => (dialog = undefined);

  async function selectAll() {
    for (const id of await search.ids()) selected.add(id);
  }

  async function remove(from: Collection) {
    const [{ ids }, name, refresh] = [chosen, nameOf(chosen), onchange];
    await changeCollection(from, { remove: ids }).then(refresh);
    selected.clear();
    toasts.done(`Took ${name} out of “${from.title}”.`, () =>
      changeCollection(from, { add: ids }).then(refresh),
    );
  }
</script>

<section class="card row spread" aria-label="Selected songs">
  <div class="row">
    <button class="button quiet round" aria-label="Select none" onclick={() => selected.clear()}>
      <span class="icon x"></span>
    </button>
    <strong role="status">{selected.size.toLocaleString("en")} selected</strong>
    {#if selected.size < search.total}
      <button class="button quiet small" onclick={() => attempt(selectAll)}>
        Select all {search.total.toLocaleString("en")}
      </button>
    {/if}
  </div>
  <div class="row">
    <button class="button" onclick={() => (dialog = "collect")}>
      <span class="icon folder"></span>Collect
    </button>
    {#if collection}
      <button class="button" onclick={() => attempt(() => remove(collection))}>Take out</button>
    {/if}
    {#if anyOwn && shelves.classes.length}
      <button class="button" onclick={() => (dialog = "share")}>
        <span class="icon users"></span>Share
      </button>
    {/if}
    {#if anyOwn}
      <button
        class="button"
        onclick={() => attempt(() => deleteWithUndo(chosen, onchange).then(() => selected.clear()))}
      >
        <span class="icon trash"></span>Delete
      </button>
    {/if}
  </div>
</section>

{#if dialog === "collect"}
  <Collect {chosen} {shelves} {onchange} {onclose} />
{:else if dialog === "share"}
  <ShareWithClass what={chosen} {shelves} {onchange} {onclose} />
{/if}

<style>
  section {
    position: sticky;
    bottom: var(--s4);
    z-index: 2;
    padding: var(--s2);
    border-color: var(--line-strong);
    box-shadow: var(--lift);
  }
</style>
