<!-- Marking mashups or writing: one pupil's copy at a time, on all the criteria. -->
<script lang="ts">
  import PupilWork from "./PupilWork.svelte";
  import type { Teaching } from "./teaching.svelte";

  let { teaching }: { teaching: Teaching } = $props();
  const pupils = $derived(teaching.results?.pupils.filter(({ receipts }) => receipts.length));
  let chosen = $state<number>();
  const pupil = $derived(pupils?.find(({ person }) => person === chosen) ?? pupils?.[0]);

  // Or whoever hands in next could take the place of the pupil being marked.
  $effect(() => void (chosen ??= pupil?.person));
</script>

{#if pupils && pupil}
  <nav class="row" aria-label="Pupils">
    {#each pupils as { person, name, standing } (person)}
      <button
        class={["button", { primary: person === pupil.person }]}
        aria-current={person === pupil.person}
        onclick={() => (chosen = person)}
      >
        {#if standing.grade?.unconfirmed === 0}
          <span class="icon check" role="img" aria-label="Marked:"></span>
        {/if}
        {name}
      </button>
    {/each}
  </nav>
  {#key pupil.person}<PupilWork {teaching} {pupil} />{/key}
{:else if pupils}
  <div class="card empty">
    <h2>Nothing to mark yet</h2>
    <p>Work appears here as it is handed in, ready to hear.</p>
  </div>
{/if}
