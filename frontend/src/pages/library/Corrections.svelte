<!-- What Motet understood of a song, for a person to check and put right. -->
<script lang="ts">
  import { answer } from "../../api/answer.svelte";
  import { api } from "../../api/client";
  import type { Piece } from "../../api/types";
  import Answered from "../../ui/Answered.svelte";
  import ChordLane from "../../views/editors/ChordLane.svelte";
  import Barring from "./Barring.svelte";
  import PartList from "./PartList.svelte";
  import { isCorrected, piecePath } from "./pieces";
  import type { Correct, Correction, Passage, Understanding } from "./types";

  let { piece, passage, onchange }: { piece: Piece; passage: Passage; onchange: Correct } =
    $props();

  // Along the line of fifths, from seven flats to seven sharps and three further for minor keys.
  const TONICS = "C♭ G♭ D♭ A♭ E♭ B♭ F C G D A E B F♯ C♯ G♯ D♯ A♯".split(" ");
  const KEYS = (["major", "minor"] as const).flatMap((mode) =>
    Array.from({ length: 15 }, (_, index) => ({
      name: `${TONICS[index + (mode === "minor" ? 3 : 0)]} ${mode}`,
      key: [index - 7, mode] as NonNullable<Correction["key"]>,
    })).sort((a, b) => a.name.localeCompare(b.name)),
  );

  const understood = answer<Understanding>()(
    () => ({ id: piece.id, song: piece.song }),
    ({ id }) => api.GET("/api/library/{piece_id}/understanding", piecePath(id)),
  );

  const setKey = (index: number) => onchange((old) => ({ ...old, key: KEYS[index]?.key }));
</script>

<Answered answer={understood}>
  {#snippet children(found)}
    <div class="answers">
      <PartList {piece} {found} {onchange} />
      <div class="stack">
        <div class="frame">
          {#if piece.facts.key}
            <label class="field">
              <strong>Key</strong>
              <select
                value={piece.facts.key}
                onchange={({ currentTarget }) => setKey(currentTarget.selectedIndex)}
              >
                {#each KEYS as { name } (name)}<option>{name}</option>{/each}
              </select>
            </label>
          {/if}
          <Barring {piece} {found} {onchange} />
        </div>
        {#if found.file}
          <section class="notice" aria-label="The file">
            <p>
              Read from <a href="/api/library/{piece.id}/original" download>{found.file}</a>, which
              is kept as you sent it.
              {found.remarks.length ? "" : "Motet noticed nothing amiss."}
            </p>
            <ul>
              {#each found.remarks as remark, index (index)}<li>{remark}</li>{/each}
            </ul>
          </section>
        {/if}
      </div>
    </div>
  {/snippet}
</Answered>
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
      : "Each change is saved at once. Rooms keep the version that they were given."}
  </p>
  {#if isCorrected(piece)}
    <button class="button" onclick={() => onchange(() => ({ parts: {}, chords: {} }))}>
      <span class="icon undo"></span>Undo all corrections
    </button>
  {/if}
</div>

<style>
  .answers {
    display: grid;
    gap: var(--s4) var(--s6);

    @media (min-width: 60rem) {
      grid-template-columns: minmax(0, 4fr) minmax(0, 3fr);
    }
  }
  .frame {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(10.5rem, 1fr));
    gap: var(--s3);
  }
  .notice ul {
    padding-left: var(--s4);
    list-style: disc;
    font-size: var(--small);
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
