<!-- One of the person's saved fragments. -->
<script lang="ts">
  import type { Piece } from "../../api/types";
  import CopyLink from "../../ui/CopyLink.svelte";
  import Dialog from "../../ui/Dialog.svelte";
  import DownloadMenu from "../../ui/DownloadMenu.svelte";
  import { attempt } from "../../ui/toasts.svelte";
  import FragmentSheet from "./FragmentSheet.svelte";
  import Keeping from "./Keeping.svelte";
  import { changePiece, engravePiece, holds, kindOf, notesOf, openWith } from "./pieces";
  import { isOwn } from "./shelves";
  import type { Card, Shelves } from "./types";

  interface Props {
    piece: Piece;
    glimpses: Card["glimpses"];
    shelves: Shelves;
  }
  let { piece: first, glimpses, shelves }: Props = $props();
  let piece = $derived(first);
  let sharing = $state(false);

  const rename = async (title: string) => (piece = await changePiece(piece, { title }));
  const share = (shared: boolean) =>
    attempt(async () => (piece = await changePiece(piece, { shared })));
</script>

<FragmentSheet
  card={{ ...piece, glimpses }}
  origin={piece.blurb}
  notes={notesOf(first)}
  engrave={(page) => engravePiece(first.id, page)}
  rename={isOwn(piece) ? rename : undefined}
>
  <Keeping bind:piece {shelves} />
  <DownloadMenu url="/api/library/{piece.id}/download" print="/library/{piece.id}/print/" />
  {#if isOwn(piece)}
    <button class="button" onclick={() => (sharing = true)}>
      <span class="icon share"></span>{piece.link ? "Shared" : "Share"}
    </button>{/if}
  <button class="button primary" onclick={() => attempt(() => openWith(piece))}>
    Start a room with it<span class="icon right"></span>
  </button>
</FragmentSheet>

{#if sharing}
  <Dialog title="Share this fragment" onclose={() => (sharing = false)}>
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
