<!-- A button that plays some music from its start. -->
<script lang="ts">
  import type { Playable } from "../../api/types";
  import { player } from "../../sound/player.svelte";
  import { toggle } from "./phrases";

  interface Props {
    song: Playable;
    text: string;
    /** A round button is labelled for screen readers only. */
    round?: boolean;
    primary?: boolean;
    track?: string;
  }
  const id = $props.id();
  let { song, text, round = false, primary = false, track = id }: Props = $props();
  const playing = $derived(player.isPlaying(track));

  $effect(() => () => player.isPlaying(track) && player.pause());
</script>

<button
  class={["button", { round, primary }]}
  aria-label={text}
  aria-pressed={primary ? undefined : playing}
  onclick={() => toggle(track, song)}
>
  <span class="icon {playing ? (player.waiting ? 'spinner' : 'pause') : 'play'}"></span>
  {round ? "" : text}
</button>
