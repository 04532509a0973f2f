<!-- A song that was found: how alike it is, where, and ways to hear and use those bars. -->
<script lang="ts">
  import { data } from "../../api/client";
  import type { Kind, Piece } from "../../api/types";
  import { attempt } from "../../ui/toasts.svelte";
  import Glimpse from "../../views/Glimpse.svelte";
  import Listen from "../../views/Listen.svelte";
  import { percent, summary } from "../../words";
  import { fragmentOf, openWith } from "../library/pieces";
  import { barsName } from "./aspects";
  import type { Aspect, Match } from "./types";

  let { match, by, like }: { match: Match; by: Aspect; like?: Piece } = $props();

  const { piece, words, likeness, glimpse } = $derived(match);
  const where = $derived(barsName(match.bars));
  const bars = $derived(match.bars.map((bar) => Math.max(bar, 1)) as [number, number]);
  const kinds = $derived<Kind[]>(piece.kind ? [piece.kind] : piece.facts.kinds);
</script>

<li>
  {#key `${by} ${bars}`}
    <Listen
      what="{piece.title}, {where}"
      load={() => data(fragmentOf(piece.id, piece.kind ?? "song", bars))}
    />
  {/key}
  <div>
    <h3 class="clip"><a href="/library/{piece.id}/">{piece.title}</a></h3>
    <p class="soft clip">
      {[piece.facts.composer, summary(piece.facts)].filter(Boolean).join(" · ")}
    </p>
  </div>
  <div class="verdict">
    <strong>{words}</strong>
    <p class="soft">
      <span class="meter" style:--share={percent(likeness)}></span>
      {percent(likeness)} alike, in {where}
      {#if like}(like {barsName(match.query_bars)}){/if}
    </p>
  </div>
  <div class="picture"><Glimpse kind={by} {glimpse} /></div>
  <button
    class="button small"
    aria-label="Use {where} of {piece.title} in a room"
    onclick={() => attempt(() => openWith(piece, kinds, bars))}
  >
    Use in a room
  </button>
</li>

<style>
  li {
    display: grid;
    grid-template-columns: auto minmax(0, 4fr) minmax(0, 4fr) minmax(0, 3fr) auto;
    align-items: center;
    gap: var(--s1) var(--s4);
    padding-block: var(--s3);

    &:not(:first-child) {
      border-top: 1px solid var(--line);
    }
  }
  a:not(:hover) {
    text-decoration: none;
  }
  strong {
    color: var(--kind-text);
    font-size: 0.93rem;
  }
  p {
    font-size: var(--small);
  }
  .meter {
    display: inline-block;
    width: 2.5rem;
    height: 0.4rem;
    margin-right: var(--s1);
    border-radius: 1rem;
    background: linear-gradient(to right, var(--kind) var(--share), var(--line) 0);
    vertical-align: 0.1em;
  }
  @media (width < 60rem) {
    li {
      grid-template-columns: auto minmax(0, 3fr) minmax(0, 2fr);
    }
    .verdict {
      grid-area: 2 / 2;
    }
    .picture {
      grid-area: 2 / 3;
    }
    button {
      grid-area: 1 / 3;
      justify-self: end;
    }
  }
</style>
