<script lang="ts">
  import { Library } from "../../api/library.svelte";
  import type { Piece } from "../../api/types";
  import Dialog from "../../ui/Dialog.svelte";
  import { attempt } from "../../ui/toasts.svelte";
  import PiecePicker from "../library/PiecePicker.svelte";

  let { label, onsong }: { label: string; onsong: (piece: Piece) => void } = $props();

  const library = new Library();
  let open = $state(false);
  $effect(() => {
    if (open) void attempt(() => library.load());
  });

  function choose(piece: Piece) {
    open = false;
    onsong(piece);
  }
</script>

<button class="button" onclick={() => (open = true)}>
  <span class="icon library"></span>{label}
</button>

{#if open}
  <Dialog title="Find songs like…" wide onclose={() => (open = false)}>
    <PiecePicker {library}>
      {#snippet action(piece)}
        <button class="button" aria-label="Choose {piece.title}" onclick={() => choose(piece)}>
          Choose
        </button>
      {/snippet}
    </PiecePicker>
  </Dialog>
{/if}
