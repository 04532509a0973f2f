<!-- One of the person's saved fragments. -->
<script lang="ts">
  import type { Piece } from "../../api/types";
  import CopyLink from "../../ui/CopyLink.svelte";
  import Dialog from "../../ui/Dialog.svelte";
  import DownloadMenu from "../../ui/DownloadMenu.svelte";
  import { attempt } from "../../ui/toasts.svelte";
  import DeletePiece from "./DeletePiece.svelte";
  import FragmentSheet from "./FragmentSheet.svelte";
  import { changePiece, engravePiece, holds, kindOf, notesOf, openWith } from "./pieces";
  import type { Card } from "./types";

  let { piece: first, glimpses }: { piece: Piece; glimpses: Card["glimpses"] } = $props();
  let piece = $derived(first);
  let dialog = $state<"share" | "delete">();

  const onclose = () => (dialog = undefined);
  const share = (shared: boolean) =>
    attempt(async () => (piece = await changePiece(piece, { shared })));
</script>

<FragmentSheet
  card={{ ...piece, glimpses }}
  origin={piece.blurb}
  notes={notesOf(first)}
  engrave={(page) => engravePiece(first.id, page)}
  rename={async (title) => (piece = await changePiece(piece, { title }))}
>
  <button class="button quiet round" aria-label="Delete" onclick={() => (dialog = "delete")}>
    <span class="icon trash"></span>
  </button>
  <DownloadMenu url="/api/library/{piece.id}/download" print="/library/{piece.id}/print/" />
  <button class="button" onclick={() => (dialog = "share")}>
    <span class="icon share"></span>{piece.link ? "Shared" : "Share"}
  </button>
  <button class="button primary" onclick={() => attempt(() => openWith(piece))}>
    Start a room with it<span class="icon right"></span>
  </button>
</FragmentSheet>

{#if dialog === "delete"}
  <DeletePiece {piece} ondeleted={() => location.assign("/library/")} {onclose} />
{:else if dialog === "share"}
  <Dialog title="Share this fragment" {onclose}>
    <p>
      Anyone with its link can hear it and keep a copy, with no account needed.
      {holds(kindOf(piece))}
    </p>
    {#if piece.link}<CopyLink path={piece.link} label="Fragment link" />{/if}
    <button class={["button", { primary: !piece.link }]} onclick={() => share(!piece.link)}>
      {piece.link ? "Turn off the link" : "Make a link"}
    </button>
  </Dialog>
{/if}
