<!-- One song: its fragments to hear and keep, and what Motet understood of it. -->
<script lang="ts">
  import { answer } from "../../api/answer.svelte";
  import { api, data } from "../../api/client";
  import { startRanking } from "../../api/rankings.svelte";
  import { openRoom } from "../../api/rooms";
  import type { Piece } from "../../api/types";
  import Answered from "../../ui/Answered.svelte";
  import BarRange from "../../ui/BarRange.svelte";
  import Choices from "../../ui/Choices.svelte";
  import DownloadMenu from "../../ui/DownloadMenu.svelte";
  import Title from "../../ui/Title.svelte";
  import { attempt } from "../../ui/toasts.svelte";
  import { clock, count } from "../../words";
  import FindSimilar from "../search/FindSimilar.svelte";
  import Corrections from "./Corrections.svelte";
  import Keeping from "./Keeping.svelte";
  import Lattice from "./Lattice.svelte";
  import { changePiece, fragmentOf, isCorrected, piecePath } from "./pieces";
  import PieceStage from "./PieceStage.svelte";
  import { isOwn } from "./shelves";
  import type { Bars, Below, Correction, Node, Passage, Shelves } from "./types";

  let { piece: first, below, shelves }: { piece: Piece; below: Below; shelves: Shelves } = $props();

  let piece = $derived(first);
  let bars = $derived<Bars>(first.facts.opening);
  let node = $state<Node>("song");
  // svelte-ignore state_referenced_locally
  let tab = $state<"fragments" | "corrections">(
    location.hash === "#check" && !first.shared_by ? "corrections" : "fragments",
  );
  let saving = Promise.resolve();

  const { facts } = $derived(piece);
  const passage = answer<Passage>()(
    () => ({ id: piece.id, song: piece.song, start: bars[0], end: bars[1] }),
    ({ id, start, end }) =>
      api.GET("/api/library/{piece_id}/fragments", piecePath(id, { start, end })),
  );

  /** A correction can leave the song with other bars than those that were chosen. */
  function show(changed: Piece) {
    if (changed.facts.bars !== facts.bars || !bars[0]) bars = changed.facts.opening;
    piece = changed;
  }

  /** One change at a time, each on top of the last. The first to a starter makes a copy. */
  function inTurn(send: () => Promise<Piece>) {
    const turn = saving.then(async () => {
      const refused = await attempt(async () => show(await send()));
      history.replaceState(null, "", `/library/${piece.id}/${location.hash}`);
      return refused;
    });
    saving = turn.then();
    return turn;
  }

  function correct(change: (old: Correction) => Correction) {
    return inTurn(() => {
      const request = { ...piecePath(piece.id), body: change(piece.correction) };
      return data(api.PUT("/api/library/{piece_id}/correction", request));
    });
  }

  const rename = (title: string) => inTurn(() => changePiece(piece, { title }));
</script>

<div class="page stack">
  <header class="row spread">
    <div class="name">
      <p class="eyebrow">
        {[
          piece.style,
          facts.composer,
          count(facts.bars, "bar"),
          clock(facts.seconds),
          piece.shared_by
            ? `Shared by ${piece.shared_by}`
            : isCorrected(piece) && "Corrected by you",
        ]
          .filter(Boolean)
          .join(" · ")}
      </p>
      <Title title={piece.title} label="Song name" rename={isOwn(piece) ? rename : undefined} />
      <p class="soft">{piece.blurb}</p>
    </div>
    <div class="row">
      <Keeping bind:piece {shelves} />
      <FindSimilar {piece} {bars} />
      <DownloadMenu url="/api/library/{piece.id}/download" print="/library/{piece.id}/print/" />
      {#if facts.lead !== null}
        <button class="button" popovertarget="accompaniments">
          Accompaniments<span class="icon down"></span>
        </button>
        <div id="accompaniments" class="menu" popover>
          <a href="/accompany/?song={piece.song}">
            Accompany its melody <small>Motet writes some for you to choose from</small>
          </a>
          <button onclick={() => attempt(() => startRanking(piece.song))}>
            Rank accompaniments <small>compare ones that you already have</small>
          </button>
        </div>
      {/if}
      <button
        class="button primary"
        onclick={() => attempt(() => openRoom(`${piece.title} mashup`, { shelf: [piece.song] }))}
      >
        Take it apart in a room<span class="icon right"></span>
      </button>
    </div>
  </header>
  <section class="card stack" aria-label="The song taken apart">
    <div class="row spread">
      {#if piece.shared_by}
        <h2>Fragments</h2>
      {:else}
        <Choices
          label="Show"
          options={{ fragments: "Fragments", corrections: "Check and correct" }}
          bind:value={tab}
        />
      {/if}
      <BarRange label="Passage" {bars} length={facts.bars} onchange={(next) => (bars = next)} />
    </div>
    <div class="panel">
      <Answered answer={passage}>
        {#snippet children(value)}
          {#if tab === "fragments"}
            <Lattice
              {below}
              glimpses={value.glimpses}
              frame="All share {[facts.key, facts.metre]
                .filter(Boolean)
                .join(', ')} and a tempo of {facts.tempo}"
              bind:chosen={node}
              load={(node) => data(fragmentOf(piece.id, node, bars))}
            />
          {:else}
            <div class="stack"><Corrections {piece} passage={value} onchange={correct} /></div>
          {/if}
        {/snippet}
      </Answered>
    </div>
  </section>
  <PieceStage
    {piece}
    {below}
    node={tab === "fragments" ? node : "song"}
    glimpses={passage.value?.glimpses ?? {}}
    bind:bars
  />
</div>

<style>
  .name {
    --title-size: clamp(1.7rem, 4vw, 2.3rem);
    flex: 1 1 auto;
    min-width: 0;
  }
  .panel {
    min-height: 19.9rem;
  }
</style>
