<!-- The section's written parts, and an editor for one of them. -->
<script lang="ts">
  import { nanoid } from "nanoid";

  import { api } from "../../api/client";
  import { attempt, toasts } from "../../ui/toasts.svelte";
  import { idOf, type Note } from "../../views/editors/notes";
  import Writer from "../../views/editors/Writer.svelte";
  import { between, freshName, inOrder } from "./changes";
  import Instrument from "./Instrument.svelte";
  import { type Playback, TRACK } from "./playback.svelte";
  import { getStudio } from "./studio.svelte";
  import Claim from "./together/Claim.svelte";
  import Faces from "./together/Faces.svelte";

  let { playback }: { playback: Playback } = $props();

  const STARTS = [
    { name: "Beat", role: "drums", program: 0, hint: "Tap out drums on a grid" },
    { name: "Tune", role: "lead", program: 0, hint: "The backing will follow it" },
    { name: "Bass line", role: "bass", program: 33, hint: "The low end" },
    { name: "Backing", role: "texture", program: 4, hint: "A riff, or chords of your own" },
  ] as const;

  const studio = getStudio();
  let chosen = $state("");

  const { span } = $derived(studio);
  const parts = $derived(inOrder(studio.section.parts, ({ position }) => position));
  const [id, part] = $derived(parts.find(([id]) => id === chosen) ?? parts[0] ?? []);
  const place = $derived(`parts/${id}`);
  const written = $derived(part?.notes);
  const notes = $derived(Object.values(written ?? {}));
  const track = $derived(
    studio.state.mix?.tracks.find(({ name }) => name === span?.tracks[id ?? ""]),
  );

  function add({ name, role, program }: (typeof STARTS)[number]) {
    const position = between(parts.at(-1)?.[1].position);
    const taken = parts.map(([, each]) => each.name);
    const fresh = { name: freshName(name, taken), role, program, position, notes: {} };
    chosen = nanoid(8);
    studio.edit(...studio.pinning(role !== "drums"), studio.at(`parts/${chosen}`, fresh));
  }

  function write(added: Note[], removed: Note[]) {
    const gone = new Set(removed.map(idOf));
    const old = Object.entries(written ?? {}).filter(([, note]) => gone.has(idOf(note)));
    const writing: Record<string, Note | null> = Object.fromEntries(old.map(([k]) => [k, null]));
    for (const note of added) {
      // Two people who write the same note write it once. One that has changed key keeps its name.
      let key = idOf(note).replace(" ", ":");
      while (written?.[key] && writing[key] !== null) key += "_";
      writing[key] = note;
    }
    studio.edit(
      ...Object.entries(writing).map(([key, note]) => studio.at(`${place}/notes/${key}`, note)),
    );
  }

  async function shelve() {
    const body = { section: studio.sectionId, part: id };
    await api.POST("/api/rooms/{room_id}/shelf", { ...studio.path, body });
    toasts.show(`${part?.name} is on the shelf. Any section can take its fragments.`);
  }

  $effect(() => void (id && studio.touch(place)));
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
          disabled={studio.readonly || !span}
          onclick={() => add(start)}
        >
          <span class="icon"></span><strong>{start.name}</strong><small class="soft">
            {start.hint}
          </small>
        </button>
      {/each}
    </div>
  {/if}
  {#if part && span && playback.song}
    {const locked = $derived(studio.locked(place))}
    {#key `${studio.sectionId}/${id}`}
      <Writer
        {notes}
        drums={part.role === "drums"}
        role={part.role}
        program={track?.program ?? part.program}
        song={playback.song}
        track={TRACK}
        start={span.start}
        end={span.end}
        key={span.key}
        readonly={locked}
        onwrite={write}
      />
    {/key}
    <footer class="row">
      <input
        aria-label="Name of this part"
        maxlength="40"
        value={part.name}
        disabled={locked}
        onchange={({ currentTarget }) =>
          studio.edit(studio.at(`${place}/name`, currentTarget.value.trim() || part.name))}
      />
      {#if track && part.role !== "drums"}<Instrument {track} />{/if}
      <span class="row end">
        <Claim {place} what={part.name} />
        <button
          class="button small"
          disabled={studio.readonly || !notes.length}
          onclick={() => attempt(shelve)}
        >
          Put it on the shelf
        </button>
        <button
          class="button small"
          disabled={locked}
          onclick={() => studio.edit(studio.at(place, null))}
        >
          <span class="icon trash"></span>Remove {part.name}
        </button>
      </span>
    </footer>
  {/if}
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
  footer input {
    width: 9rem;
  }
  footer .end {
    margin-left: auto;
  }
</style>
