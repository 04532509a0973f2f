<!-- On a piece's own page: its collections, its classes, and deleting it. -->
<script lang="ts">
  import { api, data } from "../../api/client";
  import type { Piece } from "../../api/types";
  import { attempt } from "../../ui/toasts.svelte";
  import Collect from "./Collect.svelte";
  import "./icons.css";
  import { piecePath } from "./pieces";
  import ShareWithClass from "./ShareWithClass.svelte";
  import { deleteAndLeave, getShelves, isOwn, only } from "./shelves";
  import type { Shelves } from "./types";

  let { piece = $bindable(), shelves }: { piece: Piece; shelves: Shelves } = $props();
  const id = $props.id();
  let menu: HTMLElement;
  let dialog = $state<"collect" | "share">();

  const onclose = () => (dialog = undefined);
  const open = (which: typeof dialog) => (menu.hidePopover(), (dialog = which));
  const onchange = () =>
    attempt(async () => {
      const again = data<Piece>(api.GET("/api/library/{piece_id}", piecePath(piece.id)));
      [piece, shelves] = await Promise.all([again, getShelves()]);
    });
</script>

<button class="button round" aria-label="More" popovertarget={id}>
  <span class="icon ellipsis"></span>
</button>
<div bind:this={menu} {id} class="menu" popover>
  <button onclick={() => open("collect")}>Put in a collection</button>
  {#if isOwn(piece)}
    {#if shelves.classes.length}
      <button onclick={() => open("share")}>Share with a class</button>
    {/if}
    <button onclick={() => attempt(() => deleteAndLeave(piece))}>
      Delete <small>you can restore it, and rooms keep it</small>
    </button>
  {/if}
</div>

{#if dialog === "collect"}
  <Collect chosen={only(piece)} {shelves} {onchange} {onclose} />
{:else if dialog === "share"}
  <ShareWithClass what={only(piece)} {shelves} {onchange} {onclose} />
{/if}
