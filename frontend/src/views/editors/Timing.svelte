<!-- The grid's step, and moving notes onto it. -->
<script lang="ts">
  import type { Editor } from "./editor.svelte";

  let { editor }: { editor: Editor } = $props();
</script>

<div class="row">
  <select aria-label="Grid" bind:value={editor.step}>
    {#each editor.steps as { step, name } (step)}<option value={step}>{name}</option>{/each}
  </select>
  <button
    class="button"
    title="Tidy the timing: move each note to the nearest line of the grid"
    disabled={!editor.notes.length}
    onclick={() => editor.quantise()}
  >
    <span class="icon magnet"></span>Quantise
  </button>
</div>

<style>
  div {
    margin-left: auto;
  }
  select {
    max-width: 8.5rem;
  }
</style>
