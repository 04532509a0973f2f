<!-- Each track's instrument and volume, and the flow between any two. -->
<script lang="ts">
  import Instrument from "./Instrument.svelte";
  import PairFlow from "./PairFlow.svelte";
  import type { Playback } from "./playback.svelte";
  import { getStudio } from "./studio.svelte";

  let { playback }: { playback: Playback } = $props();

  const studio = getStudio();
  const tracks = $derived(studio.state.mix?.tracks ?? []);
  const pitched = $derived(tracks.filter(({ role }) => role !== "drums"));

  function toggleSolo(name: string) {
    const others = playback.solo.filter((other) => other !== name);
    playback.solo = playback.solo.includes(name) ? others : [...others, name];
  }
</script>

<div class="stack">
  {#if tracks.length}
    <ul>
      {#each tracks as track (track.name)}
        {const { name } = $derived(track)}
        {const { volume, muted } = $derived(studio.channel(track))}
        <li class={["kind", track.role, { muted }]}>
          <strong class="clip">{name}</strong>
          <Instrument {track} />
          <input
            type="range"
            aria-label="Volume of {name}"
            min="10"
            max="150"
            step="10"
            value={volume}
            disabled={studio.readonly}
            onchange={({ currentTarget }) =>
              studio.adjust(track, "volume", currentTarget.valueAsNumber)}
          />
          <span class="row">
            <button
              class={["button small", { primary: muted }]}
              aria-label="Mute {name}"
              aria-pressed={muted}
              disabled={studio.readonly}
              onclick={() => studio.adjust(track, "muted", !muted)}
            >
              Mute
            </button>
            <button
              class={["button small", { primary: playback.solo.includes(name) }]}
              aria-label="Solo {name}"
              aria-pressed={playback.solo.includes(name)}
              disabled={muted}
              onclick={() => toggleSolo(name)}
            >
              Solo
            </button>
          </span>
        </li>
      {/each}
    </ul>
    <small class="soft">Mute is for everyone, and for downloads. Solo is only for your ears.</small>
    {#if pitched.length > 1}<PairFlow tracks={pitched} />{/if}
  {:else}
    <p class="soft">Once the song has parts, choose their instruments and volumes here.</p>
  {/if}
</div>

<style>
  ul {
    display: grid;
    gap: var(--s2);
  }
  li {
    display: grid;
    grid-template-columns: minmax(0, 10rem) minmax(0, 12rem) minmax(4rem, 1fr) auto;
    align-items: center;
    gap: var(--s2) var(--s4);
    min-height: 2.6rem;
    padding-left: var(--s3);
    border-left: 5px solid var(--kind);
    border-radius: 3px;

    @media (width < 38rem) {
      grid-template-columns: repeat(2, minmax(0, 1fr));
    }
  }
  input {
    accent-color: var(--kind);
  }
  .muted strong {
    color: var(--soft);
    text-decoration: line-through;
  }
</style>
