<!-- The teacher's own criteria for a mashup or some writing. -->
<script lang="ts">
  import { api } from "../../api/client";
  import { attempt } from "../../ui/toasts.svelte";
  import type { Teaching } from "./teaching.svelte";
  import type { Item } from "./types";

  let { teaching }: { teaching: Teaching } = $props();
  const { facts, items } = $derived(teaching.setup);

  const send = (call: Parameters<Teaching["send"]>[0]) => attempt(() => teaching.send(call));

  function change(item: Item, changes: { title?: string; points?: number }) {
    const item_id = item.id;
    return send(() => {
      const { name: title, points } = items.find(({ id }) => id === item_id) ?? item;
      const call = { ...teaching.path({ item_id }), body: { title, points, ...changes } };
      return api.PUT("/api/assignments/{assignment_id}/items/{item_id}/criterion", call);
    });
  }

  function add() {
    const call = { ...teaching.path(), body: { title: "Another criterion", points: 5 } };
    return send(() => api.POST("/api/assignments/{assignment_id}/criteria", call));
  }

  function remove(item_id: number) {
    const call = teaching.path({ item_id });
    return send(() => api.DELETE("/api/assignments/{assignment_id}/items/{item_id}", call));
  }
</script>

<section class="card stack">
  <header>
    <h2>What you will mark it on</h2>
    <p class="soft">
      Pupils see these from the start, and they are fixed once you publish.
      {#if facts.kind === "mashup"}The flow score plays no part: it cannot tell what is good.{/if}
    </p>
  </header>
  <fieldset class="stack" disabled={!!facts.published}>
    {#each items as item, at (item.id)}
      {const { id, name, points } = $derived(item)}
      <div class="row">
        <input
          aria-label="Criterion {at + 1}"
          maxlength="120"
          value={name}
          onchange={({ currentTarget }) => change(item, { title: currentTarget.value })}
        />
        <input
          type="number"
          aria-label="Points for criterion {at + 1}"
          min="1"
          value={points}
          onchange={({ currentTarget }) => change(item, { points: +currentTarget.value })}
        />
        points
        <button class="button quiet round" aria-label="Remove {name}" onclick={() => remove(id)}>
          <span class="icon trash"></span>
        </button>
      </div>
    {/each}
    <div>
      <button class="button" onclick={add}><span class="icon plus"></span>Add a criterion</button>
    </div>
  </fieldset>
</section>

<style>
  fieldset {
    gap: var(--s2);
    max-width: 44rem;
    padding: 0;
    border: 0;
  }
  input {
    flex: 1;
  }
  [type="number"] {
    flex: none;
    width: 5rem;
  }
</style>
