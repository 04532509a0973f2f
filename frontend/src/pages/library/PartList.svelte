<!-- A song's parts: hear each, name it, and say which has the tune, is drums or is not wanted. -->
<script lang="ts">
  import type { Piece } from "../../api/types";
  import Listen from "../../views/Listen.svelte";
  import { count } from "../../words";
  import { notesOf } from "./pieces";
  import type { Correct, PartCorrection, Understanding } from "./types";

  let { piece, found, onchange }: { piece: Piece; found: Understanding; onchange: Correct } =
    $props();
  const id = $props.id();

  const { facts, correction } = $derived(piece);
  const turns = $derived(
    found.turns.map(({ part, bars: [first, last] }) => {
      const where = first < last ? `bars ${first}–${last}` : `bar ${first}`;
      return `${facts.parts[part] || `part ${part + 1}`} in ${where}`;
    }),
  );

  function set(index: number, fields: Partial<PartCorrection>) {
    return onchange((old) => {
      const part = { name: "", drums: null, left_out: false, ...old.parts[index], ...fields };
      const silenced = old.lead === index && (fields.drums || fields.left_out);
      return { ...old, lead: silenced ? null : old.lead, parts: { ...old.parts, [index]: part } };
    });
  }

  async function tick(box: HTMLInputElement, index: number, fields: Partial<PartCorrection>) {
    if (await set(index, fields)) box.checked = !box.checked;
  }

  async function alone(now: number) {
    const song = await notesOf(piece);
    // A solo piano's tune has been taken out, and put last.
    const solo = song.parts.length > facts.parts.length && now === facts.lead;
    const parts = song.parts.filter(
      (_, index) => index === now || (solo && index >= facts.parts.length),
    );
    return { ...song, parts, start: Math.min(...parts.map(({ notes }) => notes[0]?.[0] ?? 0)) };
  }
</script>

<div class="field">
  <h3>Parts <small class="soft">Listen to each, and mark the one with the tune.</small></h3>
  <ul>
    {#each found.parts as part, index (index)}
      {const { now } = $derived(part)}
      {const given = $derived(correction.parts[index]?.name || part.name)}
      {const name = $derived(given || `Part ${index + 1}`)}
      {const drums = $derived(correction.parts[index]?.drums ?? part.drums)}
      <li class={["kind melody", { lead: now !== null && now === facts.lead, out: now === null }]}>
        {#if now === null}<span class="icon eye-off"></span>
        {:else}<Listen quiet what="{name} alone" load={() => alone(now)} />{/if}
        <input
          class="name"
          aria-label="Name of part {index + 1}"
          placeholder={name}
          maxlength="60"
          value={given}
          onchange={({ currentTarget }) => set(index, { name: currentTarget.value })}
        />
        <small class="soft">{count(part.notes, "note")}</small>
        <div class="marks">
          <label>
            <input
              type="radio"
              name={id}
              aria-label="Tune: {name}"
              checked={now !== null && now === facts.lead}
              disabled={now === null || !facts.pitched.includes(now)}
              onchange={() => onchange((old) => ({ ...old, lead: index }))}
            />Tune
          </label>
          <label>
            <input
              type="checkbox"
              aria-label="Drums: {name}"
              checked={drums}
              disabled={now === null}
              onchange={({ currentTarget: box }) => tick(box, index, { drums: box.checked })}
            />Drums
          </label>
          <label>
            <input
              type="checkbox"
              aria-label="Leave out: {name}"
              checked={now === null}
              onchange={({ currentTarget: box }) => tick(box, index, { left_out: box.checked })}
            />Leave out
          </label>
        </div>
      </li>
    {/each}
  </ul>
  <label>
    <input
      type="radio"
      name={id}
      checked={facts.lead === null}
      onchange={() => onchange((old) => ({ ...old, lead: "none" }))}
    />No part has a tune
  </label>
  {#if found.turns.length}
    {const lead = $derived(found.parts.findIndex(({ now }) => now === facts.lead))}
    <p class="row soft">
      The tune passes to {turns.slice(0, 6).join(", ")}{turns.length > 6 ? ", and so on" : ""}.
      <button class="button small" onclick={() => onchange((old) => ({ ...old, lead }))}>
        No, it stays in one part
      </button>
    </p>
  {/if}
</div>

<style>
  .field {
    align-content: start;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--s2);
  }
  ul {
    max-height: 19rem;
    overflow-y: auto;
  }
  li {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0 var(--s3);
    padding: 2px var(--s3) 2px 2px;
    border: 1.5px solid transparent;
    border-radius: 1.5rem;

    &.lead {
      border-color: var(--kind);
      background: var(--kind-wash);
    }
    &.out .name {
      color: var(--soft);
      text-decoration: line-through;
    }
    > .icon {
      width: 2.5rem;
    }
  }
  .marks {
    display: flex;
    gap: inherit;
    margin-left: auto;
  }
  .name {
    flex: 1 1 7rem;
    margin-left: calc(-1 * var(--s2));
    padding-inline: var(--s2);
    border-color: transparent;
    background: none;
    font-weight: 600;
    text-overflow: ellipsis;

    &:hover {
      border-color: var(--line-strong);
    }
  }
  .field label {
    display: flex;
    align-items: center;
    gap: var(--s1);
    min-height: 2.5rem;
    font-size: var(--small);
    font-weight: 600;
    cursor: pointer;

    &:has(:disabled) {
      color: var(--soft);
      cursor: default;
    }
  }
  .field > label {
    gap: var(--s2);
    width: fit-content;
    padding-left: var(--s4);
  }
  small,
  p {
    font-size: var(--small);
    font-weight: 400;
  }
  h3 small {
    margin-left: var(--s2);
  }
</style>
