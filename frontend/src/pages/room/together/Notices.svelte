<!-- Why something cannot be done just now, or why it sounds as it does. -->
<script lang="ts">
  import { player } from "../../../sound/player.svelte";
  import { attempt } from "../../../ui/toasts.svelte";
  import type { Playback } from "../playback.svelte";
  import { getStudio } from "../studio.svelte";

  let { playback }: { playback: Playback } = $props();

  const studio = getStudio();
  const { room } = $derived(studio);
</script>

{#snippet notice(icon: string, words: string, verb?: string, onclick?: () => void)}
  <p class="notice row" role="alert">
    <span class="icon {icon}"></span><span>{words}</span>
    {#if verb}<button class="button small" {onclick}>{verb}</button>{/if}
  </p>
{/snippet}

{#if room.frozen && studio.hosting}
  {@render notice(
    "snowflake",
    "The room is frozen: only you can change the song.",
    "Unfreeze",
    () => attempt(() => studio.configure({ frozen: false })),
  )}
{:else if room.frozen}
  {@render notice("snowflake", "The host has frozen the room. You can listen, comment and vote.")}
{:else if room.standing === "listener"}
  {@render notice("headphones", "You are a listener. You can play the song, comment and vote.")}
{/if}
{#if playback.cue?.playing && !studio.hosting}
  {const hearing = $derived(playback.playing && player.allowed)}
  {@render notice(
    "radio",
    `${studio.nameOf(room.owner)} is playing the song for everyone.`,
    hearing ? undefined : "Listen with them",
    () => playback.join(),
  )}
{/if}
{#if playback.song !== studio.state.mix?.song}
  {@render notice(
    "headphones",
    `You are hearing only ${playback.solo.join(" and ")}.`,
    "Hear everything",
    () => (playback.solo = []),
  )}
{/if}

<style>
  p {
    min-height: 2.8rem;
    padding-block: var(--s1);
  }
  span + span {
    flex: 1;
  }
</style>
