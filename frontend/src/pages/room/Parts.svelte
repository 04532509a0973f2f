<!-- The section's written parts, and an editor for one of them. -->
<script lang="ts">
  import { nanoid } from "nanoid";

  import { between, freshName, inOrder } from "./changes";
  import PartEditor from "./PartEditor.svelte";
  import type { Playback } from "./playback.svelte";
  import { getStudio } from "./studio.svelte";
  import Faces from "./together/Faces.svelte";

  let { playback }: { playback: Playback } = $props();

  const STARTS = [
    { name: "Beat", role: "drums", program: 0, hint: "Tap out drums on a grid" },
    { name: "Tune", role: "lead", program: 0, hint: "A melody of your own" },
    { name: "Bass line", role: "bass", program: 33, hint: "The low end" },
    { name: "Backing", role: "texture", program: 4, hint: "A riff, or chords of your own" },
  ] as const;

  const studio = getStudio();
  let chosen = $state("");

  const parts = $derived(inOrder(studio.section.parts, ({ position }) => position));
  const [id] = $derived(parts.find(([id]) => id === chosen) ?? parts[0] ?? []);

  function add({ name, role, program }: (typeof STARTS)[number]) {
    const position = between(parts.at(-1)?.[1].position);
    const taken = parts.map(([, each]) => each.name);
    const fresh = { name: freshName(name, taken), role, program, position, notes: {} };
    chosen = nanoid(8);
    studio.edit(studio.at(`parts/${chosen}`, fresh));
  }
</script>

<div class="stack">
  {#if parts.length}
    <div class="row" role="group" aria-label="Written parts">
      {#each parts as [each, { name, role }] (each)}
        <span class="part">
          <button
            class="button kind {role}"
            aria-pressed={each === id}
            onclick={() => (chosen = each)}
          >
            <span class="icon"></span>{name}
            {#if studio.claimant(`parts/${each}`)}<span class="icon lock"></span>{/if}
          </button>
          <Faces people={studio.touching(`parts/${each}`)} />
        </span>
      {/each}
      {#each studio.readonly ? [] : STARTS as start (start.role)}
        <button
          class="button quiet small soft"
          aria-label="New {start.name.toLowerCase()}"
          onclick={() => add(start)}
        >
          <span class="icon plus"></span>{start.name}
        </button>
      {/each}
    </div>
  {:else}
    <p class="soft">
      What will you write for {studio.section.name}? It is played exactly as you leave it.
    </p>
    <div class="starts">
      {#each STARTS as start (start.role)}
        <button
          class="start kind {start.role}"
          aria-label="New {start.name.toLowerCase()}"
          disabled={studio.readonly}
          onclick={() => add(start)}
        >
          <span class="icon"></span><strong>{start.name}</strong><small class="soft">
            {start.hint}
          </small>
        </button>
      {/each}
    </div>
  {/if}
  {#if id}{#key id}<PartEditor {id} {playback} />{/key}{/if}
</div>

<style>
  .part {
    position: relative;
  }
  .part .button {
    border: 1.5px solid var(--kind-edge);
    color: var(--kind-text);
  }
  .part [aria-pressed="true"] {
    border-color: var(--kind);
    box-shadow: 0 0 0 1px var(--kind);
  }
  .starts {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(9.5rem, 1fr));
    gap: var(--s3);
  }
  .start {
    display: grid;
    align-content: start;
    padding: var(--s4);
    border: 1.5px solid var(--kind-edge);
    border-radius: var(--radius);
    background: var(--kind-wash);
  }
  .start:hover {
    border-color: var(--kind);
  }
  .start:disabled {
    opacity: 0.5;
  }
  .start .icon {
    margin-bottom: var(--s2);
    color: var(--kind-text);
    font-size: 1.5rem;
  }
</style>
