<script lang="ts">
  import type { Kind } from "../../api/types";
  import Glimpse from "../../views/Glimpse.svelte";
  import { percent, signed } from "../../words";
  import type { Suggestion } from "./types";

  interface Props {
    kind: Kind;
    suggestion: Suggestion;
    status: "play" | "pause" | "spinner";
    onlisten: () => void;
    onuse: () => void;
  }
  let { kind, suggestion, status, onlisten, onuse }: Props = $props();

  const { slots, title, genre, place, glimpse, words, flow, fit } = $derived(suggestion);
  const [first, last] = $derived(slots[kind]?.bars ?? []);
  const range = $derived(first === last ? `bar ${first}` : `bars ${first}–${last}`);
  const origin = $derived({ shelf: "On the shelf", starters: genre, yours: "Yours" }[place]);
  const effects = $derived(
    suggestion.effects.concat(place === "yours" ? "Using it shares the song with this room." : []),
  );
</script>

<li>
  <button
    class={["button round", { primary: status !== "play" }]}
    aria-label="{status === 'play' ? 'Listen to' : 'Pause'} {title}, {range}"
    onclick={onlisten}
  >
    <span class="icon {status}"></span>
  </button>
  <div>
    <h3 class="clip" {title}>{title}</h3>
    <p class="soft clip">{origin} · {range}</p>
  </div>
  <div class="glimpse"><Glimpse {kind} {glimpse} /></div>
  <p class="score">
    <data value={flow?.total ?? fit}>{flow ? signed(flow.total) : percent(fit ?? 0)}</data>
    <span class="soft">{words}</span>
  </p>
  <button class="button" aria-label="Use {title}, {range}" onclick={onuse}>Use</button>
  {#if effects.length}<p class="effects soft">{effects.join(" ")}</p>{/if}
</li>

<style>
  li {
    display: grid;
    grid-template-columns: auto minmax(0, 4fr) minmax(0, 3fr) 9.6rem auto;
    align-items: center;
    column-gap: var(--s3);
    padding: var(--s2) 0;
    border-top: 1px solid var(--line);
  }
  p {
    font-size: var(--small);
  }
  .score {
    display: grid;
    line-height: 1.3;
    text-align: right;
  }
  data {
    font-size: 1.05rem;
    font-variant-numeric: tabular-nums;
    font-weight: 700;
  }
  .effects {
    grid-column: 2 / -1;
    font-size: 0.78rem;
  }
  @media (width < 38rem) {
    li {
      grid-template-columns: auto minmax(0, 1fr) 5.5rem auto;
    }
    .glimpse {
      display: none;
    }
  }
</style>
