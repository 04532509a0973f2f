<!-- All of one pupil's work, with its marks. -->
<script lang="ts">
  import { untrack } from "svelte";

  import { api } from "../../api/client";
  import { attempt } from "../../ui/toasts.svelte";
  import HandedIn from "./HandedIn.svelte";
  import MarkCard from "./MarkCard.svelte";
  import { Marks } from "./marks.svelte";
  import Prose from "./Prose.svelte";
  import type { Teaching } from "./teaching.svelte";
  import type { PupilResult } from "./types";

  let { teaching, pupil }: { teaching: Teaching; pupil: PupilResult } = $props();
  const { facts, items } = $derived(teaching.setup);
  const path = untrack(() => teaching.path({ person_id: pupil.person }));
  const marks = untrack(() => {
    const load = () => api.GET("/api/assignments/{assignment_id}/pupils/{person_id}", path);
    return new Marks(teaching, load);
  });
  const comment = $derived(pupil.comment);
  const latest = $derived(pupil.receipts.at(-1)?.id);

  /** Those who handed in the same room, and have no marks yet. */
  const group = $derived.by(() => {
    const room = pupil.receipts.at(-1)?.room;
    return (teaching.results?.pupils ?? []).filter(
      ({ person, receipts, standing }) =>
        room && person !== pupil.person && receipts.at(-1)?.room === room && !standing.grade,
    );
  });

  function shareMarks() {
    for (const { person, standing } of group)
      for (const mark of marks.all ?? [])
        void marks.give(
          { ...mark, person, attempt: standing.attempts },
          { points: mark.points ?? 0, comment: mark.comment },
        );
  }

  function remark(comment: string) {
    const call = { ...path, body: { comment } };
    return api.PATCH("/api/assignments/{assignment_id}/pupils/{person_id}", call);
  }
</script>

{#if latest && facts.kind !== "rules"}
  <div class="card"><HandedIn assignment={facts.id} handIn={latest} {items} /></div>
{/if}
<ul class="stack">
  {#each marks.all ?? [] as mark (mark.item)}
    {const item = $derived(items.find(({ id }) => id === mark.item))}
    {#if item}
      <MarkCard
        {mark}
        heading={item.key ? `${item.name}. ${item.key.title}` : item.name}
        most={item.points}
        ongive={(given) => marks.give(mark, given)}
      />
    {/if}
  {/each}
</ul>
{#if group.length}
  <div class="notice row spread">
    <p>
      Also handed in by {group.map(({ name }) => name).join(", ")}. The room may have changed in
      between.
    </p>
    <button class="button" disabled={!marks.all?.every((m) => m.confirmed)} onclick={shareMarks}>
      Give them the same marks
    </button>
  </div>
{/if}
<div class="field">
  <label for="overall">A word to {pupil.name} on the whole of it</label>
  <Prose
    id="overall"
    rows={2}
    value={comment}
    onchange={({ currentTarget: { value } }) => attempt(() => remark(value))}
  />
</div>

<style>
  ul {
    gap: var(--s2);
  }
</style>
