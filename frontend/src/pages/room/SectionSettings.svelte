<!-- The chosen section's name, length, metre, key and place in the song. -->
<script lang="ts">
  import Dialog from "../../ui/Dialog.svelte";
  import { between, put } from "./changes";
  import KeySelect from "./KeySelect.svelte";
  import NumberBox from "./NumberBox.svelte";
  import { getStudio } from "./studio.svelte";

  let { oncopy, onclose }: { oncopy: () => void; onclose: () => void } = $props();

  const studio = getStudio();
  const { sectionId } = studio;
  const { section, sections } = $derived(studio);
  const index = $derived(sections.findIndex(([id]) => id === sectionId));
  const metre = $derived(section.metre?.join("/") ?? "");
  const metres = $derived(
    new Set(["2/4", "3/4", "4/4", "5/4", "6/8", "7/8", "12/8", metre || "4/4"]),
  );

  const set = (field: string, to: unknown) => studio.edit(studio.at(field, to, sectionId));

  function move(by: -1 | 1) {
    const [passed, next] = [by, 2 * by].map((step) => sections[index + step]?.[1].position);
    set("position", by < 0 ? between(next, passed) : between(passed, next));
  }

  function remove() {
    studio.edit(put(["sections", sectionId], null));
    onclose();
  }

  $effect(() => void (sectionId === studio.sectionId || onclose()));
</script>

<Dialog title={section.name} {onclose}>
  <fieldset disabled={studio.readonly}>
    <label class="wide">
      Name
      <input
        value={section.name}
        maxlength="40"
        onchange={({ currentTarget }) => set("name", currentTarget.value.trim() || section.name)}
      />
    </label>
    <label>
      Bars
      <NumberBox
        value={section.bars}
        min={1}
        max={128}
        placeholder="{studio.span?.bars ?? ''}, as its fragments"
        onchange={(bars) => set("bars", bars)}
      />
    </label>
    <label>
      Times played
      <NumberBox
        value={section.repeats}
        min={1}
        max={16}
        onchange={(n) => set("repeats", n ?? 1)}
      />
    </label>
    <label>
      Time signature
      <select
        value={metre}
        onchange={({ currentTarget: { value } }) =>
          set("metre", value ? value.split("/").map(Number) : null)}
      >
        <option value="">As its fragments</option>
        {#each metres as each (each)}<option>{each}</option>{/each}
      </select>
    </label>
    <label>
      Key
      <KeySelect
        value={section.key}
        unset="As the song"
        onchange={(key) => studio.connection.edit([studio.at("key", key)], { carry: true })}
      />
    </label>
    <div class="wide row">
      <button class="button" aria-disabled={!index} onclick={() => index && move(-1)}>
        <span class="icon left"></span>Earlier
      </button>
      <button
        class="button"
        aria-disabled={!sections[index + 1]}
        onclick={() => sections[index + 1] && move(1)}
      >
        Later<span class="icon right"></span>
      </button>
      <button class="button" onclick={() => (oncopy(), onclose())}>
        <span class="icon copy"></span>Copy
      </button>
      <button class="button" disabled={sections.length < 2} onclick={remove}>
        <span class="icon trash"></span>Remove
      </button>
    </div>
  </fieldset>
  <p class="soft">
    {#each sections as [id, { name }], i (id)}
      {i ? " → " : ""}{#if id === sectionId}<mark>{name}</mark>{:else}{name}{/if}
    {/each}
  </p>
</Dialog>

<style>
  fieldset {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    gap: var(--s3);
    padding: 0;
    border: 0;
  }
  label {
    display: grid;
    gap: var(--s1);
    font-size: 0.93rem;
    font-weight: 600;
  }
  label :global(:is(input, select)) {
    font-weight: 400;
  }
  .wide {
    grid-column: 1 / -1;
  }
  .button {
    padding-inline: var(--s3);
  }
  [aria-disabled="true"] {
    opacity: 0.4;
  }
  mark {
    background: none;
    color: var(--ink);
    font-weight: 700;
  }
</style>
