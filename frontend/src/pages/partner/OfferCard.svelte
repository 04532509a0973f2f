<!-- One of the partner's ideas: see it, hear it over the section, and take it. -->
<script lang="ts">
  import type { Playable } from "../../api/types";
  import Listen from "../../views/Listen.svelte";
  import { count } from "../../words";
  import Sketch from "../compose/Sketch.svelte";
  import type { Offer, Player, Way } from "./types";

  interface Props {
    offer: Offer;
    player: Player;
    /** Of the section, in bars. */
    length: number;
    disabled: boolean;
    audition: (changes: Way["changes"]) => Promise<Playable>;
    onuse: (way: Way) => void;
  }
  let { offer, player, length, disabled, audition, onuse }: Props = $props();

  const [first, last] = $derived(offer.bars);
  const bars = $derived(first === last ? `bar ${first}` : `bars ${first}–${last}`);
  const labels = $derived({
    into: `Add to ${player.name}`,
    beside: `Add as ${offer.parts.length > 1 ? count(offer.parts.length, "new part") : "a new part"}`,
    replace: `Replace ${bars}`,
  });

  /** From the bar before, to hear how it joins on. */
  async function load(): Promise<Playable> {
    const song = await audition(offer.ways[0]?.changes ?? []);
    const before = song.bars.at(first - length - 2); // its bars end where the section does
    return { ...song, start: Math.max(song.start, before?.start ?? 0) };
  }
</script>

<li>
  <header>
    <Listen what={offer.title} {load} />
    <h3>{offer.title} <small class="soft">{bars}</small></h3>
  </header>
  <Sketch parts={offer.parts} behind={offer.beside} from={offer.start} to={offer.end} height={56} />
  <div class="row">
    {#each offer.ways as way (way.how)}
      <button class="button" {disabled} onclick={() => onuse(way)}>
        <span class="icon {way.how === 'replace' ? 'swap' : 'plus'}"></span>
        <span class="clip">{labels[way.how]}</span>
      </button>
    {/each}
  </div>
</li>

<style>
  li {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-content: start;
    gap: var(--s2);
    padding: var(--s3);
    border: 1px solid var(--kind-edge);
    border-radius: var(--radius);
    background: var(--kind-wash);
  }
  header {
    display: flex;
    align-items: center;
    gap: var(--s2);
  }
  h3 small {
    font-weight: 400;
    white-space: nowrap;
  }
  .button {
    max-width: 100%;
    padding-inline: var(--s3);
  }
</style>
