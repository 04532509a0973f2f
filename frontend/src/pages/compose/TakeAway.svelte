<!-- Where composed music can go: a file, a room, or the accompanist. -->
<script lang="ts">
  import { api, data } from "../../api/client";
  import { openRoom } from "../../api/rooms";
  import type { Piece, Source } from "../../api/types";
  import DownloadMenu from "../../ui/DownloadMenu.svelte";
  import { attempt } from "../../ui/toasts.svelte";
  import type { Duet, Recipe } from "./types";

  let { work }: { work: Recipe | Duet } = $props();
  const LONGEST_SLOT = 128;

  let busy = $state(false);
  const text = $derived(JSON.stringify(work));

  async function keep(then: (piece: Piece) => unknown) {
    busy = true;
    await attempt(async () =>
      then(await data<Piece>(api.POST("/api/compose/keep", { body: { work } }))),
    );
    busy = false;
  }

  /** A conversation's calls are its tune, and the answers are its texture. */
  function toRoom({ title, song, facts }: Piece) {
    const source: Source = { song, bars: [1, Math.min(facts.bars, LONGEST_SLOT)] };
    const answers = work.kind === "duet" && { texture: source };
    const slots = { melody: source, rhythm: source, harmony: source, ...answers };
    return openRoom(title, { shelf: [song], slots });
  }
</script>

<div class="row">
  <button class="button" disabled={busy} onclick={() => keep(toRoom)}>Open in a room</button>
  <button
    class="button"
    disabled={busy}
    onclick={() => keep(({ song }) => location.assign(`/accompany/?song=${song}`))}
  >
    Accompany it
  </button>
  <DownloadMenu
    url="/api/compose/download"
    query={{ work: text }}
    print="/compose/print/{encodeURIComponent(text)}"
  />
</div>
