<!-- A small button that fetches some music and plays it once. -->
<script lang="ts">
  import type { Playable } from "../api/types";
  import { player } from "../sound/player.svelte";
  import { attempt } from "../ui/toasts.svelte";

  interface Props {
    what: string;
    quiet?: boolean;
    load: () => Promise<Playable>;
  }

  let { what, quiet = false, load }: Props = $props();
  const track = $props.id();

  let fetching = $state(false);
  const playing = $derived(player.isPlaying(track));
  const icon = $derived(
    fetching || (playing && player.waiting) ? "spinner" : playing ? "pause" : "play",
  );

  async function toggle() {
    if (playing) return player.pause();
    player.wake();
    fetching = true;
    await attempt(async () => player.play(track, await load()));
    fetching = false;
  }

  $effect(() => () => player.isPlaying(track) && player.pause());
</script>

<button
  class={["button round listen", { quiet, primary: playing && !quiet }]}
  aria-label="{playing ? 'Pause' : 'Listen to'} {what}"
  onclick={toggle}
>
  <span class="icon {icon}"></span>
</button>
