<!-- The song that others should be like, and which of its bars. -->
<script lang="ts">
  import { data } from "../../api/client";
  import type { Piece } from "../../api/types";
  import BarRange from "../../ui/BarRange.svelte";
  import Glimpse from "../../views/Glimpse.svelte";
  import Listen from "../../views/Listen.svelte";
  import { summary } from "../../words";
  import { fragmentOf } from "../library/pieces";
  import PickSong from "./PickSong.svelte";
  import type { Aspect, MusicResults } from "./types";

  interface Props {
    piece?: Piece;
    by: Aspect;
    glimpse?: MusicResults["glimpse"];
    first?: number | null;
    last?: number | null;
    onsong: (piece?: Piece) => void;
  }
  let { piece, by, glimpse, first = $bindable(), last = $bindable(), onsong }: Props = $props();

  const MOST_HEARD = 32; // bars
</script>

<div class="row">
  {#if piece}
    {const bars = $derived<[number, number]>([first ?? 1, last ?? piece.facts.bars])}
    {const heard = $derived<[number, number]>(
      first || last ? [bars[0], Math.min(bars[1], bars[0] + MOST_HEARD - 1)] : piece.facts.opening,
    )}
    {#key `${by} ${heard}`}
      <Listen what={piece.title} load={() => data(fragmentOf(piece.id, by, heard))} />
    {/key}
    <div class="name">
      <h2 class="clip">Like <a href="/library/{piece.id}/">{piece.title}</a></h2>
      <p class="soft clip">{summary(piece.facts)}</p>
    </div>
    <div class="picture"><Glimpse kind={by} {glimpse} /></div>
    <BarRange
      label="Look for"
      {bars}
      length={piece.facts.bars}
      onchange={(next) => ([first, last] = next)}
    />
    {#if first || last}
      <button class="button small" onclick={() => (first = last = undefined)}>Whole song</button>
    {/if}
  {/if}
</div>
<div class="row">
  <PickSong label="Another song" {onsong} />
  <button class="button" onclick={() => onsong()}>
    <span class="icon piano"></span>Enter music instead
  </button>
</div>

<style>
  .row:first-child {
    gap: var(--s3);
    min-height: 2.8rem;
  }
  .name {
    flex: 1 1 14rem;
    min-width: 0;
  }
  p {
    font-size: var(--small);
  }
  .picture {
    flex: 0 1 15rem;
    min-width: 0;
  }
</style>
