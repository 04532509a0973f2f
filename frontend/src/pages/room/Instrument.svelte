<!-- A track's instrument, through the whole song. -->
<script lang="ts">
  import { INSTRUMENTS } from "./instruments";
  import { getStudio } from "./studio.svelte";
  import type { Track } from "./types";

  let { track }: { track: Track } = $props();

  const studio = getStudio();
  const program = $derived(studio.channel(track).program ?? track.program);
  const listed = $derived(Object.values(INSTRUMENTS).some((family) => program in family));
</script>

{#if track.role === "drums"}
  <span class="soft">Drum kit</span>
{:else}
  <select
    aria-label="Instrument for {track.name}"
    value={listed ? String(program) : ""}
    disabled={studio.readonly}
    onchange={({ currentTarget: { value } }) =>
      studio.adjust(track, "program", value ? Number(value) : undefined)}
  >
    <option value="">Its own sound</option>
    {#each Object.entries(INSTRUMENTS) as [label, family] (label)}
      <optgroup {label}>
        {#each Object.entries(family) as [value, name] (value)}<option {value}>
            {name}
          </option>{/each}
      </optgroup>
    {/each}
  </select>
{/if}
