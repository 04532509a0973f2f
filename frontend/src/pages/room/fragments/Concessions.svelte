<!-- What had to give so that the fragments would fit, and the choice of which wins. -->
<script lang="ts">
  import type { Kind, Mix } from "../../../api/types";
  import { KINDS } from "../../../kinds";
  import Choices from "../../../ui/Choices.svelte";
  import Dialog from "../../../ui/Dialog.svelte";
  import KindLabel from "../../../views/KindLabel.svelte";
  import { barName } from "../../../words";
  import { getStudio } from "../studio.svelte";

  let { mix, bar, onclose }: { mix: Mix; bar?: number; onclose: () => void } = $props();

  const studio = getStudio();

  const { section } = $derived(studio);
  const shown = $derived(mix.concessions.filter((each) => bar === undefined || each.bar === bar));
  const ranking = $derived([...new Set([...section.priority, ...studio.room.priority])]);
  const present = (kind: Kind) => section.slots[kind] || (kind === "harmony" && studio.typed);
  const conflicts = $derived(studio.room.conflicts.filter((pair) => pair.every(present)));

  function prefer(winner: Kind, pair: Kind[]) {
    const others = ranking.filter((kind) => kind !== winner);
    const ahead = ranking.findIndex((kind) => pair.includes(kind));
    studio.edit(studio.at("priority", others.toSpliced(ahead, 0, winner)));
  }
</script>

<Dialog
  title={bar === undefined ? "What gave way" : `What gave way: ${barName(bar).toLowerCase()}`}
  {onclose}
>
  {#if conflicts.length}
    <fieldset disabled={studio.readonly}>
      <legend>When two fragments of {section.name} disagree, keep:</legend>
      {#each conflicts as pair (String(pair))}
        <Choices
          label="Keep the {pair.join(' or the ')}"
          options={Object.fromEntries(pair.map((kind) => [kind, KINDS[kind].name]))}
          bind:value={
            () => ranking.find((kind) => pair.includes(kind)) ?? pair[0],
            (winner) => prefer(winner, pair)
          }
        />
      {/each}
    </fieldset>
    {#if studio.typed}<small class="soft">Typed chords are always played as they are.</small>{/if}
  {/if}
  <ul>
    {#each shown as { bar, words, kind }, i (i)}
      <li class="kind {kind}"><strong>{barName(bar)}</strong><KindLabel {kind} />{words}</li>
    {:else}
      <li class="soft">Nothing has to give way.</li>
    {/each}
  </ul>
</Dialog>

<style>
  fieldset {
    display: flex;
    flex-wrap: wrap;
    gap: var(--s2);
    padding: 0;
    border: 0;
  }
  legend {
    padding: 0 0 var(--s2);
  }
  ul {
    overflow-y: auto;
  }
  .kind {
    display: grid;
    grid-template-columns: 3.6rem 5.8rem 1fr;
    align-items: baseline;
    padding: var(--s2) 0;
    border-top: 1px solid var(--line);
    font-size: 0.93rem;
  }
</style>
