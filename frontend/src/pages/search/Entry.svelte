<!-- Music to search for. However it is entered, it ends up as text that can be edited. -->
<script lang="ts">
  import type { Piece, Playable } from "../../api/types";
  import Listen from "../../views/Listen.svelte";
  import ChordPads from "./ChordPads.svelte";
  import PickSong from "./PickSong.svelte";
  import PlayIn from "./PlayIn.svelte";
  import StepGrid from "./StepGrid.svelte";
  import type { Aspect } from "./types";

  interface Props {
    by: Aspect;
    text?: string;
    /** The text as the server read it. */
    heard?: Playable | null;
    onsong: (piece: Piece) => void;
  }
  let { by, text = $bindable(), heard, onsong }: Props = $props();
  const id = $props.id();

  const WAYS: Record<Aspect, { label: string; how: string; ideas: Record<string, string> }> = {
    melody: {
      label: "Play or type a tune",
      how: "Any key will do, and a wrong note too. G4:2 lasts two beats, G4:1/2 half of one, and r is a rest.",
      ideas: {
        "Happy Birthday": "G G A G C B G G A G D C",
        "Ode to Joy": "E E F G G F E D C C D E",
        "Up a chord": "C E G C",
      },
    },
    rhythm: {
      label: "Draw or tap a rhythm",
      how: "Each sign is a sixteenth note: x starts a note, and a dot waits. Any speed will do.",
      ideas: { Tresillo: "x..x..x.", Dotted: "x..xx..x", "Long, short, short": "x...x.x." },
    },
    harmony: {
      label: "Choose or type some chords",
      how: "Letters such as C G Am F, or numerals such as I V vi IV. Any key will do.",
      ideas: { Pop: "I V vi IV", "Doo-wop": "I vi IV V", Jazz: "ii V I", Flamenco: "i VII VI V" },
    },
    drums: {
      label: "Draw a beat",
      how: "Each sign is a sixteenth note: k is a kick, s a snare, b both, and a dot waits.",
      ideas: {
        Rock: "k... s... k.k. s...",
        "Four on the floor": "k... b... k... b...",
        Reggaeton: "k..s k.s. k..s k.s.",
      },
    },
  };
  const { label, how, ideas } = $derived(WAYS[by]);
</script>

<div class="entry">
  <div class="row spread">
    <label for={id}>{label}</label>
    <span class="row">
      <small class="soft">Try</small>
      {#each Object.entries(ideas) as [name, idea] (name)}
        <button class="button small" aria-pressed={text === idea} onclick={() => (text = idea)}>
          {name}
        </button>
      {/each}
    </span>
  </div>
  <div class="row">
    {#if heard}
      {#key heard}<Listen what="what you entered" load={async () => heard} />{/key}
    {:else}
      <button class="button round" aria-label="Nothing to listen to yet" disabled>
        <span class="icon play"></span>
      </button>
    {/if}
    <input
      {id}
      placeholder={Object.values(ideas)[0]}
      aria-describedby="{id}-how"
      maxlength="1000"
      autocomplete="off"
      autocapitalize="off"
      spellcheck="false"
      bind:value={() => text ?? "", (next) => (text = next)}
    />
    <button class="button" disabled={!text} onclick={() => (text = undefined)}>
      <span class="icon eraser"></span>Clear
    </button>
    <PickSong label="Start from a song" {onsong} />
  </div>
  <small id="{id}-how" class="soft">{how}</small>
</div>

{#if by === "harmony"}
  <ChordPads onchord={(chord) => (text = `${text ?? ""} ${chord}`.trim())} />
{:else if by === "drums"}
  <StepGrid drums bind:text />
{:else}
  {#if by === "rhythm"}<StepGrid bind:text />{/if}
  <PlayIn tapped={by === "rhythm"} onphrase={(notes) => (text = notes)} />
{/if}

<style>
  .entry {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--s2);
  }
  label {
    font-weight: 600;
  }
  input {
    flex: 1 1 12rem;
    letter-spacing: 0.04em;
    word-spacing: 0.2em;
  }
</style>
