<!-- Which of a teacher's classes have some songs, or a collection. -->
<script lang="ts">
  import { api } from "../../api/client";
  import Dialog from "../../ui/Dialog.svelte";
  import { type Chosen, holdsOf, isOwn, nameOf } from "./shelves";
  import Tick from "./Tick.svelte";
  import type { Collection, Shelves } from "./types";

  interface Props {
    what: Chosen | Collection;
    shelves: Shelves;
    onchange: () => unknown;
    onclose: () => void;
  }
  let { what, shelves, onchange, onclose }: Props = $props();

  function ticked(classroom: string) {
    if (!("ids" in what)) return what.classes.includes(classroom);
    return holdsOf(what, (piece) => piece.classes.includes(classroom));
  }

  /** Unticking would not take a song from a class that also has it through a collection. */
  function through(classroom: string): string {
    const places = "ids" in what ? what.known.filter(isOwn).flatMap((p) => p.collections) : [];
    const shared = shelves.collections.find(
      ({ id, classes }) => places.includes(id) && classes.includes(classroom),
    );
    return shared ? `Also shared through “${shared.title}”` : "";
  }

  async function share(classroom: string, shared: boolean) {
    const [pieces, collections] = "ids" in what ? [what.ids, []] : [[], [what.id]];
    await api.POST("/api/shares", { body: { classroom, shared, pieces, collections } });
    onchange();
  }
</script>

<Dialog title="Share {'ids' in what ? nameOf(what) : `“${what.title}”`}" {onclose}>
  <p>
    Everyone in a class that you tick finds {"ids" in what
      ? "your songs"
      : "this collection, and any song of yours that you put in it,"} in their library. They can play
    them, download them and use them in rooms, but not change them.
  </p>
  <div>
    {#each shelves.classes as { id, title, archived } (id)}
      {const state = $derived(ticked(id))}
      {#if !archived || state !== false}
        <Tick
          icon="users"
          name={title}
          note={through(id) || (archived ? "Archived" : "")}
          ticked={state}
          onchange={(on) => share(id, on)}
        />
      {/if}
    {/each}
  </div>
  <p class="soft">If you stop sharing, rooms and hand-ins keep the songs that they already use.</p>
</Dialog>

<style>
  div {
    overflow-y: auto;
  }
  .soft {
    font-size: var(--small);
  }
</style>
