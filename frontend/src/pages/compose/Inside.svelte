<!-- A composed tune to play, with the reasons for the note in hand and the memories at that note. -->
<script lang="ts">
  import { type Snippet, untrack } from "svelte";

  import { player } from "../../sound/player.svelte";
  import { percent } from "../../words";
  import Decisions from "./Decisions.svelte";
  import Memories from "./Memories.svelte";
  import type { Explained } from "./types";
  import Why from "./Why.svelte";

  interface Props {
    tune: Explained;
    track: string;
    busy?: boolean;
    controls?: Snippet;
    actions: Snippet;
  }
  let { tune, track, busy = false, controls, actions }: Props = $props();

  const { song, steps } = $derived(tune);
  const playing = $derived(player.isPlaying(track));
  // Until someone picks a note, show the first one that won on its merits, and not by turn.
  const contested = $derived(
    steps.findIndex(({ nominees, winner }) => {
      const rivals = nominees.filter(({ pitch }) => pitch !== winner.pitch);
      return rivals.length && rivals.every(({ reward }) => reward < winner.reward);
    }),
  );
  const index = $derived(
    Math.max(
      0,
      player.track === track
        ? steps.findLastIndex(({ onset }) => onset <= player.position + 1e-3)
        : contested,
    ),
  );

  function toggle() {
    if (playing) player.pause();
    else player.play(track, song, false, { position: atEnd() ? song.start : undefined });
  }

  const atEnd = () => player.track !== track || index === steps.length - 1;

  function select(at: number) {
    const step = steps[at];
    if (!step) return;
    player.seek(track, step.onset);
    if (!playing && song.parts[0]) player.live.sound(song.parts[0], [step.winner.pitch]);
  }

  $effect(() => {
    const next = song;
    untrack(() => player.update(track, next));
  });

  $effect(() => {
    player.prepare();
    return () => player.isPlaying(track) && player.pause();
  });
</script>

<section class="card stack" aria-label="The tune" aria-busy={busy}>
  <div class="row spread">
    <div class="row">
      <button class="button primary large" onclick={toggle}>
        <span class="icon {playing ? (player.waiting ? 'spinner' : 'pause') : 'play'}"></span>
        {playing ? "Pause" : "Play"}
      </button>
      {@render controls?.()}
    </div>
    {@render actions()}
  </div>
  <Decisions {tune} {index} position={playing ? player.position : undefined} onselect={select} />
  <p class="soft facts">
    {song.key} · {song.metre} · {percent(tune.fresh)} of its four-note runs are new when they come.
  </p>
</section>
{#if steps[index]}
  <div class="pair">
    <Why {tune} step={steps[index]} {index} onselect={select} />
    <Memories {tune} step={steps[index]} />
  </div>
{/if}

<style>
  section {
    gap: var(--s3);
  }
  .large {
    min-width: 7.5rem;
  }
  .facts {
    font-size: var(--small);
  }
  .pair {
    display: grid;
    grid-template-columns: minmax(0, 5fr) minmax(0, 3fr);
    gap: var(--s4);

    @media (width < 58rem) {
      grid-template-columns: minmax(0, 1fr);
    }
  }
</style>
