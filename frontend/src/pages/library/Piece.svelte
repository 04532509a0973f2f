<!-- One song: what Motet understood of it, to hear and see. -->
<script lang="ts">
  import { api, data } from "../../api/client";
  import { startRanking } from "../../api/rankings.svelte";
  import { openRoom } from "../../api/rooms";
  import type { Page, PageQuery, Piece } from "../../api/types";
  import DownloadMenu from "../../ui/DownloadMenu.svelte";
  import { attempt, reason } from "../../ui/toasts.svelte";
  import KindLabel from "../../views/KindLabel.svelte";
  import Stage from "../../views/Stage.svelte";
  import { clock, count } from "../../words";
  import { notesOf } from "./pieces";

  let { piece }: { piece: Piece } = $props();

  function engrave(query: PageQuery) {
    const params = { path: { piece_id: piece.id }, query };
    return data<Page>(api.GET("/api/library/{piece_id}/notation", { params }));
  }
</script>

<div class="page stack">
  <header class="row spread">
    <div>
      <p class="eyebrow">{[piece.style, piece.facts.composer].filter(Boolean).join(" · ")}</p>
      <h1>{piece.title}</h1>
    </div>
    <div class="row">
      <DownloadMenu url="/api/library/{piece.id}/download" print="/library/{piece.id}/print/" />
      {#if piece.facts.lead !== null}
        <button class="button" onclick={() => attempt(() => startRanking(piece.song))}>
          Rank accompaniments
        </button>
      {/if}
      <button
        class="button primary"
        onclick={() => attempt(() => openRoom(`${piece.title} mashup`, { shelf: [piece.song] }))}
      >
        Take it apart in a room<span class="icon right"></span>
      </button>
    </div>
  </header>
  {#if piece.blurb}<p class="soft">{piece.blurb}</p>{/if}
  <div class="card">
    {#await notesOf(piece)}
      <div class="empty"><span class="icon spinner"></span></div>
    {:then song}
      <Stage {song} {engrave} loop={false} rollHeight={280}>
        {#snippet controls()}
          <span class="facts soft">
            · {count(piece.facts.bars, "bar")} · {clock(piece.facts.seconds)}
          </span>
          <span class="kinds row">
            {#each piece.facts.kinds as kind (kind)}<KindLabel {kind} />{/each}
          </span>
        {/snippet}
      </Stage>
    {:catch error}
      <p class="notice error">{reason(error)}</p>
    {/await}
  </div>
</div>

<style>
  header div {
    min-width: 0;
  }
  .facts {
    margin: 0 var(--s4) 0 -0.3em;
    font-size: var(--small);
  }
  .kinds {
    gap: var(--s3);
  }
</style>
