<!-- Choose songs for the shelf from the library, or upload them. -->
<script lang="ts">
  import type { Library } from "../../../api/library.svelte";
  import type { Piece } from "../../../api/types";
  import Dialog from "../../../ui/Dialog.svelte";
  import { attempt } from "../../../ui/toasts.svelte";
  import AddButton from "../../library/AddButton.svelte";
  import PiecePicker from "../../library/PiecePicker.svelte";
  import Uploader from "../../library/Uploader.svelte";
  import Uploads from "../../library/Uploads.svelte";

  interface Props {
    library: Library;
    shelf: string[];
    onadd: (piece: Piece) => void;
    onclose: () => void;
  }
  let { library, shelf, onadd, onclose }: Props = $props();
  void attempt(() => library.load());
</script>

<Dialog title="Add songs to the shelf" wide {onclose}>
  <Uploader {library} onread={onadd} />
  <Uploads {library} />
  <PiecePicker {library}>
    {#snippet action(piece)}
      <AddButton what={piece.title} added={shelf.includes(piece.song)} onadd={() => onadd(piece)} />
    {/snippet}
  </PiecePicker>
</Dialog>
