<script lang="ts">
  import { api } from "../../api/client";
  import type { Piece } from "../../api/types";
  import Confirm from "../../ui/Confirm.svelte";
  import { piecePath } from "./pieces";

  interface Props {
    piece: Piece;
    ondeleted: () => unknown;
    onclose: () => void;
  }
  let { piece, ondeleted, onclose }: Props = $props();
  const link = $derived(piece.link ? ", and its link stops working" : "");
</script>

<Confirm
  title="Delete {piece.title}?"
  consequence="It leaves your library{link}. Rooms that already use it keep it."
  verb="Delete"
  action={() => api.DELETE("/api/library/{piece_id}", piecePath(piece.id)).then(ondeleted)}
  {onclose}
/>
