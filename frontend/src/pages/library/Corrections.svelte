<!-- What Motet takes to be a song's tune, key and chords, for a person to put right. -->
<script lang="ts">
  import type { Piece } from "../../api/types";
  import ChordLane from "../../views/editors/ChordLane.svelte";
  import Listen from "../../views/Listen.svelte";
  import { isCorrected, notesOf } from "./pieces";
  import type { Correction, Passage } from "./types";

  interface Props {
    piece: Piece;
    passage: Passage;
    /** Called with a way to make the new correction from the one in force. */
    onchange: (change: (old: Correction) => Correction) => Promise<string | null>;
  }
  let { piece, passage, onchange }: Props = $props();
  const id = $props.id();

  // Along the line of fifths, from seven flats to seven sharps and three further for minor keys.
  const TONICS = "C♭ G♭ D♭ A♭ E♭ B♭ F C G D A E B F♯ C♯ G♯ D♯ A♯".split(" ");
  const KEYS = (["major", "minor"] as const).flatMap((mode) =>
    Array.from({ length: 15 }, (_, index) => ({
      name: `${TONICS[index + (mode === "minor" ? 3 : 0)]} ${mode}`,
      key: [index - 7, mode] as NonNullable<Correction["key"]>,
    })).sort((a, b) => a.name.localeCompare(b.name)),
  );

  const set = (fields: Partial<Correction>) => onchange((old) => ({ ...old, ...fields }));

  async function partAlone(index: number) {
    const song = await notesOf(piece);
    const parts = piece.facts.pitched.length > 1 ? song.parts.slice(index, index + 1) : song.parts;
    return { ...song, parts, start: parts[0]?.notes[0]?.[0] ?? song.start };
  }
</script>

<div class="answers">
  <div class="field" role="radiogroup" aria-labelledby="{id}-lead">
    <h3 id="{id}-lead">Which part has the tune?</h3>
    <div class="row">
      {#each [...piece.facts.pitched, null] as index (index)}
        {const name = $derived(
          index === null ? "No tune" : piece.facts.parts[index] || `Part ${index + 1}`,
        )}
        <span class="part kind melody">
          <label>
            <input
              type="radio"
              name="{id}-lead"
              checked={piece.facts.lead === index}
              onchange={() => set({ lead: index ?? "none" })}
            />
            {name}
          </label>
          {#if index !== null}<Listen
              quiet
              what="{name} alone"
              load={() => partAlone(index)}
            />{/if}
        </span>
      {/each}
    </div>
  </div>
  <div class="field">
    <h3><label for="{id}-key">Key</label></h3>
    <select
      id="{id}-key"
      value={piece.facts.key}
      onchange={({ currentTarget }) => set({ key: KEYS[currentTarget.selectedIndex]?.key })}
    >
      {#each KEYS as { name } (name)}<option>{name}</option>{/each}
    </select>
  </div>
</div>
<div class="field">
  <h3>Chords <small class="soft">Type over a bar to change it, as in Am or F G7.</small></h3>
  <ChordLane
    bars={Object.keys(passage.chords).map(Number)}
    typed={piece.correction.chords}
    heard={passage.chords}
    key={passage.key}
    readonly={false}
    onchange={(bar, text) =>
      onchange((old) => ({ ...old, chords: { ...old.chords, [bar]: text } }))}
  />
</div>
<div class="row spread">
  <p class="soft">
    {piece.slug
      ? "Correcting a starter song puts your own copy in your library."
      : "The notes stay as they are, and rooms keep the version that they were given."}
  </p>
  {#if isCorrected(piece)}
    <button class="button" onclick={() => onchange(() => ({ chords: {} }))}>
      <span class="icon undo"></span>Undo all corrections
    </button>
  {/if}
</div>

<style>
  .answers {
    display: flex;
    flex-wrap: wrap;
    gap: var(--s4) var(--s6);
  }
  .field {
    align-content: start;
    gap: var(--s2);
  }
  .part {
    display: flex;
    border: 1.5px solid var(--line);
    border-radius: 2rem;

    &:has(:checked) {
      border-color: var(--kind);
      background: var(--kind-wash);
    }
    label {
      display: flex;
      align-items: center;
      gap: var(--s2);
      min-height: 2.5rem;
      padding-left: var(--s3);
      font-weight: 600;
      cursor: pointer;
    }
    label:last-child {
      padding-right: var(--s4);
    }
  }
  small,
  p {
    font-size: var(--small);
    font-weight: 400;
  }
  small {
    margin-left: var(--s2);
  }
</style>
