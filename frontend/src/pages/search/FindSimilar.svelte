<!-- From a song to others like it, or like the bars that are chosen. -->
<script lang="ts">
  import type { Piece } from "../../api/types";
  import { link } from "./address.svelte";
  import { ASPECTS, aspectsOf, barsName } from "./aspects";
  import "./icons.css";

  let { piece, bars }: { piece: Piece; bars?: [number, number] } = $props();
  const id = $props.id();

  const aspects = $derived(aspectsOf(piece));
  const part = $derived(bars && (bars[0] > 1 || bars[1] < piece.facts.bars) ? bars : undefined);
</script>

{#if aspects.length}
  <button class="button" popovertarget={id}>
    <span class="icon search"></span>Find similar<span class="icon down"></span>
  </button>
  <div {id} class="menu" popover>
    {#each aspects as by (by)}
      <a href={link("/search/", { by, like: piece.id })}>
        {ASPECTS[by].name} <small>{ASPECTS[by].meaning}</small>
      </a>
    {/each}
    {#if part}
      <a href={link("/search/", { by: aspects[0], like: piece.id, first: part[0], last: part[1] })}>
        Only {barsName(part)} <small>the passage that you have chosen</small>
      </a>
    {/if}
  </div>
{/if}
