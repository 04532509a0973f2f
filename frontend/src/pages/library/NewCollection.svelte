<script lang="ts">
  import { attempt } from "../../ui/toasts.svelte";
  import { makeCollection } from "./shelves";
  import type { Collection } from "./types";

  let { pieces = [], onmade }: { pieces?: string[]; onmade: (made: Collection) => unknown } =
    $props();
  let title = $state("");
  let busy = $state(false);

  async function make(event: SubmitEvent) {
    event.preventDefault();
    busy = true;
    await attempt(async () => onmade(await makeCollection(title, pieces)));
    [title, busy] = ["", false];
  }
</script>

<form class="row" onsubmit={make}>
  <input
    aria-label="Name of a new collection"
    placeholder="New collection, such as Year 8 blues"
    maxlength="120"
    required
    bind:value={title}
  />
  <button class="button primary" disabled={busy}>Make it</button>
</form>

<style>
  input {
    flex: 1;
  }
</style>
