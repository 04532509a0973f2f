<!-- Large buttons for the chosen note, so that a finger can do all that the keyboard can. -->
<script lang="ts">
  import type { Desk } from "./desk.svelte";
  import { LETTERS } from "./keys";
  import { BLANK, colourOf } from "./phrases";

  let { desk }: { desk: Desk } = $props();
  const { voices, free } = $derived(desk.task.manuscript);
</script>

{#snippet key(label: string, face: string, onclick: () => void, icon = false)}
  <button class="button key" aria-label={label} title={label} {onclick}>
    {#if icon}<span class="icon {face}"></span>{:else}{face}{/if}
  </button>
{/snippet}

<div class="pad" role="group" aria-label="Change the chosen note">
  {#if voices.length > 1}
    <div>
      {#each voices as name, voice (name)}
        <button
          class="button voice"
          aria-pressed={desk.selected[1] === voice}
          disabled={!free.some((place) => place[1] === voice)}
          style:--voice={colourOf(voice, voices.length)}
          onclick={() => desk.select(desk.selected[0], voice)}
        >
          {name}
        </button>
      {/each}
    </div>
  {/if}
  <div>
    {@render key("Previous note", "left", () => desk.advance(-1), true)}
    {@render key("Next note", "right", () => desk.advance(1), true)}
    {@render key("Higher", "up", () => desk.step(1), true)}
    {@render key("Lower", "down", () => desk.step(-1), true)}
  </div>
  <div>
    {#each Object.entries(LETTERS) as [letter, pitchClass] (letter)}
      {@render key(letter, letter, () => desk.name(pitchClass))}
    {/each}
  </div>
  <div>
    {@render key("Flatten", "♭", () => desk.shift(-1))}
    {@render key("Sharpen", "♯", () => desk.shift(1))}
    {#if voices.length > 1}
      {@render key("Down an octave", "8↓", () => desk.shift(-12))}
      {@render key("Up an octave", "8↑", () => desk.shift(12))}
    {/if}
    {@render key("Rub out", "eraser", () => desk.put(BLANK), true)}
  </div>
</div>
<details class="soft">
  <summary>Drag a round note, or tap where it should go. The keyboard works too.</summary>
  With a note chosen: ← → choose another, ↑ ↓ move it (with Shift, by a semitone), and Page Up and Page
  Down move it an octave. A to G name it, 1 to 4 choose a voice, and Delete rubs it out.
</details>

<style>
  .pad {
    display: flex;
    flex-wrap: wrap;
    gap: var(--s2) var(--s4);

    > div {
      display: flex;
      flex-wrap: wrap;
      gap: 3px;
    }
  }
  .key {
    width: 2.75rem;
    min-height: 2.75rem;
    padding: 0;
    border-radius: var(--radius-small);
    font-size: 1rem;
    touch-action: manipulation;
  }
  .voice {
    min-height: 2.75rem;
    padding: 0 var(--s3);
    border-bottom: 4px solid var(--voice);
    border-radius: var(--radius-small);
    text-transform: capitalize;

    &[aria-pressed="true"] {
      outline: 2px solid var(--voice);
      outline-offset: -2px;
    }
  }
  details {
    font-size: var(--small);
  }
</style>
