<!-- Claim something so that only you can change it, or see who has. -->
<script lang="ts">
  import { getStudio } from "../studio.svelte";

  let { place, what }: { place: string; what: string } = $props();

  const studio = getStudio();
  const claimant = $derived(studio.claimant(place));
  const yours = $derived(claimant === studio.room.you);
</script>

{#if claimant && !yours}<small class="soft">{studio.nameOf(claimant)} has claimed this</small>{/if}
{#if claimant ? yours || studio.hosting : !studio.readonly}
  <button
    class="button small"
    title={claimant ? undefined : "So that only you can change it"}
    onclick={() => studio.claim(place, !claimant)}
  >
    <span class="icon lock"></span>{claimant ? "Release" : "Claim"}
    {what}
  </button>
{/if}
