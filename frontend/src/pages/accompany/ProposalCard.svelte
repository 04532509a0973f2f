<!-- One proposal in brief. The whole card chooses it. -->
<script lang="ts">
  import { signed } from "../../words";
  import type { Offer } from "./types";

  interface Props {
    offer: Offer;
    chosen: boolean;
    playing: boolean;
    onchoose: () => void;
    ontoggle: () => void;
  }
  let { offer, chosen, playing, onchoose, ontoggle }: Props = $props();
  const { name, about, song, flow } = $derived(offer);
</script>

<div class={["card", { chosen }]}>
  <button
    class={["button round", { primary: playing }]}
    aria-label="{playing ? 'Pause' : 'Listen to'} {name}"
    onclick={ontoggle}
  >
    <span class="icon {playing ? 'pause' : 'play'}"></span>
  </button>
  <div>
    <h3>
      <button class="choose clip" aria-pressed={chosen} onclick={onchoose}>{name}</button>
      {#if chosen}<span class="icon check"></span>{/if}
    </h3>
    <p class="soft clip">{about}</p>
    <p class="chords kind harmony clip">{song.chords.map(({ symbol }) => symbol).join(" ")}</p>
    <p class="row spread">
      {flow.words}
      {#if !flow.reason}<data value={flow.total}>{signed(flow.total)}</data>{/if}
    </p>
  </div>
</div>

<style>
  .card {
    position: relative;
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    align-items: start;
    gap: var(--s3);
    padding: var(--s3) var(--s4);
    transition: border-color var(--ease);
  }
  .card:hover {
    border-color: var(--line-strong);
  }
  .card.chosen {
    border-color: var(--ink);
    box-shadow: 0 0 0 1px var(--ink);
  }
  .round {
    z-index: 1;
  }
  h3 {
    display: flex;
    justify-content: space-between;
    gap: var(--s2);
  }
  .choose::after {
    content: "";
    position: absolute;
    inset: 0;
  }
  p {
    font-size: var(--small);
  }
  .chords {
    color: var(--kind-text);
    font-weight: 600;
    line-height: 1.9;
    word-spacing: 0.35em;
  }
  data {
    font-variant-numeric: tabular-nums;
    font-weight: 700;
  }
</style>
