<!-- The chosen section's slots, one for each kind of fragment. -->
<script lang="ts">
  import { ALL_KINDS, MAIN_KINDS } from "../../../kinds";
  import { count } from "../../../words";
  import { getStudio } from "../studio.svelte";
  import Concessions from "./Concessions.svelte";
  import Slot from "./Slot.svelte";

  let { allKinds = $bindable(), onchords }: { allKinds: boolean; onchords: () => void } = $props();

  const studio = getStudio();
  let conceding = $state(false);

  const { mix } = $derived(studio.state);
  const shown = $derived(
    ALL_KINDS.filter((kind) => allKinds || MAIN_KINDS.includes(kind) || studio.section.slots[kind]),
  );
</script>

<section aria-label="Slots of {studio.section.name}">
  {#each shown as kind (kind)}<Slot {kind} {onchords} />{/each}
</section>
<div class="row end">
  {#if mix && (mix.concessions.length || studio.section.priority.length)}
    <button class="button quiet small soft" onclick={() => (conceding = true)}>
      <span class="icon scale"></span>{count(mix.concessions.length, "adjustment")}: choose what
      wins
    </button>
  {/if}
  <button
    class="button quiet small soft"
    aria-expanded={allKinds}
    onclick={() => (allKinds = !allKinds)}
  >
    {allKinds ? "Fewer fragments" : "More: contour, dynamics and form"}
  </button>
</div>

{#if mix && conceding}<Concessions {mix} onclose={() => (conceding = false)} />{/if}

<style>
  section {
    display: grid;
    grid-template-columns: repeat(6, minmax(0, 1fr));
    gap: var(--s2);

    @media (width < 72rem) {
      grid-template-columns: repeat(3, minmax(0, 1fr));
    }
    @media (width < 32rem) {
      grid-template-columns: repeat(2, minmax(0, 1fr));
    }
  }
  div {
    margin: var(--s1) 0 calc(-1 * var(--s2));
  }
</style>
