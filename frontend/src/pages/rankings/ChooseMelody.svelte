<!-- The first step of a ranking: a song, and then which of its parts is the melody. -->
<script lang="ts">
  import { Library } from "../../api/library.svelte";
  import { startRanking } from "../../api/rankings.svelte";
  import type { Piece } from "../../api/types";
  import Dialog from "../../ui/Dialog.svelte";
  import { attempt } from "../../ui/toasts.svelte";
  import PiecePicker from "../library/PiecePicker.svelte";
  import Uploader from "../library/Uploader.svelte";
  import Uploads from "../library/Uploads.svelte";

  let { onclose }: { onclose: () => void } = $props();
  const library = new Library();
  void attempt(() => library.load());
  let chosen = $state.raw<Piece>();
  let part = $state<number | null>(null);

  function choose(piece: Piece) {
    if (piece.facts.pitched.length > 1) [chosen, part] = [piece, piece.facts.lead];
    else void attempt(() => startRanking(piece.song));
  }
</script>

<Dialog title={chosen ? "Which part is the melody?" : "Choose a melody"} wide={!chosen} {onclose}>
  {#if chosen}
    {const { song, facts } = $derived(chosen)}
    <div class="choices" role="radiogroup" aria-label="Parts of {chosen.title}">
      {#each facts.pitched as index (index)}
        <label><input type="radio" value={index} bind:group={part} />{facts.parts[index]}</label>
      {/each}
    </div>
    <p class="soft">
      The other parts together become the first accompaniment, to compare others with.
    </p>
    <div class="row end">
      <button class="button" onclick={() => (chosen = undefined)}>Back</button>
      <button class="button primary" onclick={() => attempt(() => startRanking(song, part))}>
        Start the ranking
      </button>
    </div>
  {:else}
    <Uploader {library} title="Upload a melody" onread={choose} />
    <Uploads {library} />
    <PiecePicker {library} suits={({ facts }) => facts.lead !== null}>
      {#snippet action(piece)}
        <button class="button" aria-label="Choose {piece.title}" onclick={() => choose(piece)}>
          Choose
        </button>
      {/snippet}
    </PiecePicker>
  {/if}
</Dialog>
