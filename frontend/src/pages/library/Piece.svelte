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
  import Corrections from "./Corrections.svelte";
  import Lattice from "./Lattice.svelte";
  import { changePiece, fragmentOf, isCorrected, piecePath } from "./pieces";
  import PieceStage from "./PieceStage.svelte";
  import type { Bars, Below, Correction, Node, Passage } from "./types";

  let { piece: first, below }: { piece: Piece; below: Below } = $props();

  let piece = $derived(first);
  let bars = $derived<Bars>(first.facts.opening);
  let node = $state<Node>("song");
  let tab = $state<"fragments" | "corrections">("fragments");
  let saving = Promise.resolve();

  const { facts } = $derived(piece);
  const passage = answer<Passage>()(
    () => ({ id: piece.id, song: piece.song, start: bars[0], end: bars[1] }),
    ({ id, start, end }) =>
      api.GET("/api/library/{piece_id}/fragments", piecePath(id, { start, end })),
  );

  /** One change at a time, each on top of the last. The first to a starter makes a copy. */
  function inTurn(send: () => Promise<Piece>) {
    const turn = saving.then(async () => {
      const refused = await attempt(async () => (piece = await send()));
      history.replaceState(null, "", `/library/${piece.id}/`);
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
          isCorrected(piece) && "Corrected by you",
        ]
          .filter(Boolean)
          .join(" · ")}
      </p>
      <Title title={piece.title} label="Song name" rename={piece.slug ? undefined : rename} />
      <p class="soft">{piece.blurb}</p>
    </div>
    <div class="row">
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
      <Choices
        label="Show"
        options={{ fragments: "Fragments", corrections: "Correct the tune, key or chords" }}
        bind:value={tab}
      />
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
            <Corrections {piece} passage={value} onchange={correct} />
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
    flex: 1 1 22rem;
    min-width: 0;
  }
  .panel {
    min-height: 19.9rem;
  }
</style>
