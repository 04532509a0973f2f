<!-- Which of the person's collections some songs are in. -->
<script lang="ts">
  import Dialog from "../../ui/Dialog.svelte";
  import { count } from "../../words";
  import NewCollection from "./NewCollection.svelte";
  import { changeCollection, type Chosen, holdsOf, nameOf } from "./shelves";
  import Tick from "./Tick.svelte";
  import type { Shelves } from "./types";

  interface Props {
    chosen: Chosen;
    shelves: Shelves;
    onchange: () => unknown;
    onclose: () => void;
  }
  let { chosen, shelves, onchange, onclose }: Props = $props();

  const own = $derived(shelves.collections.filter(({ shared_by }) => !shared_by));
</script>

<Dialog title="Put {nameOf(chosen)} in a collection" {onclose}>
  <div>
    {#each own as collection (collection.id)}
      {const ticked = $derived(holdsOf(chosen, (p) => p.collections.includes(collection.id)))}
      <Tick
        icon="folder"
        name={collection.title}
        note="{count(collection.pieces, 'song')}{collection.classes.length ? ' · shared' : ''}"
        {ticked}
        onchange={(on) =>
          changeCollection(collection, { [on ? "add" : "remove"]: chosen.ids }).then(onchange)}
      />
    {:else}
      <p class="soft">A collection keeps songs together for a topic, a class or a concert.</p>
    {/each}
  </div>
  <NewCollection pieces={chosen.ids} onmade={() => (onchange(), onclose())} />
</Dialog>

<style>
  div {
    overflow-y: auto;
  }
</style>
