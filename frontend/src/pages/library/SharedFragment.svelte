<!-- A fragment that someone has sent by its link. -->
<script lang="ts">
  import { api, data } from "../../api/client";
  import type { Piece } from "../../api/types";
  import { attempt } from "../../ui/toasts.svelte";
  import FragmentSheet from "./FragmentSheet.svelte";
  import { openWith } from "./pieces";
  import type { Card } from "./types";

  let { card, key }: { card: Card; key: string } = $props();
  const path = $derived({ key });

  const copy = () =>
    data<Piece>(api.POST("/api/shared-fragments/{key}/copy", { params: { path } }));
</script>

<FragmentSheet
  {card}
  origin="Shared with you"
  notes={data(api.GET("/api/shared-fragments/{key}/notes", { params: { path } }))}
  engrave={(query) =>
    data(api.GET("/api/shared-fragments/{key}/notation", { params: { path, query } }))}
>
  <button
    class="button"
    onclick={() => attempt(async () => location.assign(`/library/${(await copy()).id}/`))}
  >
    <span class="icon bookmark"></span>Keep a copy
  </button>
  <button class="button primary" onclick={() => attempt(async () => openWith(await copy()))}>
    Start a room with it<span class="icon right"></span>
  </button>
</FragmentSheet>
