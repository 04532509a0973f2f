<!-- A song, and then which of its parts is the melody. -->
<script lang="ts">
  import { Library } from "../../api/library.svelte";
  import type { Piece } from "../../api/types";
  import Dialog from "../../ui/Dialog.svelte";
  import { attempt } from "../../ui/toasts.svelte";
  import PiecePicker from "../library/PiecePicker.svelte";
  import Uploader from "../library/Uploader.svelte";
  import Uploads from "../library/Uploads.svelte";

  interface Props {
    /** What becomes of the song's other parts. */
    others: string;
    verb: string;
    onchoose: (piece: Piece, part: number | null) => Promise<unknown>;
    onclose: () => void;
  }
  let { others, verb, onchoose, onclose }: Props = $props();
  const library = new Library();
  void attempt(() => library.load());
  let chosen = $state.raw<Piece>();
  let part = $state<number | null>(null);

  function choose(piece: Piece) {
    if (piece.facts.pitched.length > 1) [chosen, part] = [piece, piece.facts.lead];
    else void attempt(() => onchoose(piece, piece.facts.lead));
  }
</script>

<Dialog title={chosen ? "Which part is the melody?" : "Choose a melody"} wide={!chosen} {onclose}>
  {#if chosen}
    {const piece = $derived(chosen)}
    {const { facts } = $derived(piece)}
    <div class="choices" role="radiogroup" aria-label="Parts of {chosen.title}">
      {#each facts.pitched as index (index)}
        <label><input type="radio" value={index} bind:group={part} />{facts.parts[index]}</label>
      {/each}
    </div>
    <p class="soft">{others}</p>
    <div class="row end">
      <button class="button" onclick={() => (chosen = undefined)}>Back</button>
      <button class="button primary" onclick={() => attempt(() => onchoose(piece, part))}>
        {verb}
      </button>
    </div>
  {:else}
    <Uploader {library} title="Upload a melody" onread={choose} />
    <Uploads {library} />
    <PiecePicker {library} having="melody">
      {#snippet action(piece)}
        <button class="button" aria-label="Choose {piece.title}" onclick={() => choose(piece)}>
          Choose
        </button>
      {/snippet}
    </PiecePicker>
  {/if}
</Dialog>
