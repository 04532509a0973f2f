<!-- The four ways to bring accompaniments. -->
<script lang="ts">
  import { SvelteSet } from "svelte/reactivity";
  import { Library } from "../../api/library.svelte";
  import type { LiveRanking } from "../../api/rankings.svelte";
  import type { Piece } from "../../api/types";
  import Dialog from "../../ui/Dialog.svelte";
  import { attempt } from "../../ui/toasts.svelte";
  import AddButton from "../library/AddButton.svelte";
  import PiecePicker from "../library/PiecePicker.svelte";
  import Uploader from "../library/Uploader.svelte";
  import Uploads from "../library/Uploads.svelte";

  let { ranking, onclose }: { ranking: LiveRanking; onclose: () => void } = $props();
  const WAYS = {
    files: "Files",
    songs: "Library songs",
    tracks: "Tracks of a song",
    chords: "Typed chords",
  };
  const NEEDS = { songs: "pitched", tracks: "several", chords: "texture" } as const;
  let way = $state<keyof typeof WAYS>("files");
  let chords = $state("");

  const library = new Library();
  void attempt(() => library.load());
  const added = new SvelteSet<string>();
  const keyOf = (piece: Piece) => [way, piece.song, way === "chords" ? chords : ""].join();

  function add(piece: Piece) {
    const key = keyOf(piece);
    added.add(key);
    // A starter is known to have a tune of its own. An upload may be all accompaniment.
    const take = way === "tracks" ? "tracks" : piece.slug ? "backing" : "whole";
    const call =
      way === "chords"
        ? ranking.addChords({ chords, texture: piece.song })
        : ranking.addSong(piece.song, take);
    void attempt(() => call.catch((error) => (added.delete(key), Promise.reject(error))));
  }

  function addFiles(files: File[]) {
    void attempt(() => ranking.addFiles(files, library.listing?.most_bytes ?? Infinity));
    onclose();
  }
</script>

<Dialog title="Add accompaniments" wide {onclose}>
  <div class="choices" role="radiogroup" aria-label="Where from">
    {#each Object.entries(WAYS) as [value, name] (value)}
      <label><input type="radio" {value} bind:group={way} />{name}</label>
    {/each}
  </div>
  {#if way === "files"}
    <Uploader
      {library}
      title="One accompaniment in each file"
      hint="Drop up to 200 MIDI or MusicXML files here, or a zip of them."
      onfiles={addFiles}
    />
    <p class="soft">
      Each should start where the melody starts. If one has a count-in, is in another key, or still
      has the melody in it, Motet offers to put that right.
    </p>
  {:else}
    {#if way === "songs"}
      <p class="soft">Starter songs come without their tunes. Your own come as they are.</p>
    {:else if way === "tracks"}
      <Uploader
        {library}
        title="Upload a song with several tracks"
        hint="Each track becomes an accompaniment of its own."
        onread={add}
      />
      <Uploads {library} />
    {:else}
      <div class="field">
        <label for="chords">Chords, from bar {ranking.view.bars[0]}</label>
        <input
          id="chords"
          bind:value={chords}
          maxlength="2000"
          placeholder="C | Am | F G | C"
          autocomplete="off"
          autocapitalize="off"
          spellcheck="false"
        />
        <span class="helptext">
          Put | between bars. They repeat until the melody ends. Then choose a song to play them in
          its style.
        </span>
      </div>
    {/if}
    <PiecePicker {library} having={NEEDS[way]}>
      {#snippet action(piece)}
        <AddButton what={piece.title} added={added.has(keyOf(piece))} onadd={() => add(piece)} />
      {/snippet}
    </PiecePicker>
  {/if}
</Dialog>
