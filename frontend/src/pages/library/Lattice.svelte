<!-- A song's fragments, each under what it can be worked out from. -->
<script lang="ts">
  import type { Playable } from "../../api/types";
  import Glimpse from "../../views/Glimpse.svelte";
  import KindLabel from "../../views/KindLabel.svelte";
  import Listen from "../../views/Listen.svelte";
  import { isKind, kindsIn, layOut, NODES, type Place } from "./lattice";
  import type { Below, Node, Passage } from "./types";

  interface Props {
    below: Below;
    glimpses: Passage["glimpses"];
    /** What every fragment shares, which is the bottom of the lattice. */
    frame: string;
    chosen: Node;
    load: (node: Node) => Promise<Playable>;
  }
  let { below, glimpses, frame, chosen = $bindable(), load }: Props = $props();

  const [CARD, PILL, BOTTOM] = [66, 36, 290];
  const MIDDLES = [232, 144, 72, 18]; // by rank, in pixels

  const { places, columns } = $derived(layOut(below));
  const at = $derived(new Map(places.map((place) => [place.node, place])));
  const within = $derived(new Set(descend(chosen)));

  const x = ({ column }: Place) => ((column + 0.5) / columns) * 100;
  const height = ({ node }: Place) => (isKind(node) ? CARD : PILL);
  const top = (place: Place) => (MIDDLES[place.rank] ?? 0) - height(place) / 2;

  function descend(node: Node): Node[] {
    return [node, ...(below[node] ?? []).flatMap(descend)];
  }

  function edge(upper: Place, lower?: Place): string {
    const [x1, y1] = [x(upper), top(upper) + height(upper)];
    const [x2, y2] = lower ? [x(lower), top(lower)] : [50, BOTTOM + 4];
    const bend = Math.min(y2 - y1, 60) / 2;
    return `M${x1} ${y1}C${x1} ${y1 + bend} ${x2} ${y1 + bend} ${x2} ${y1 + 2 * bend}V${y2}`;
  }
</script>

<div class="scroll">
  <div class="lattice" role="group" aria-label="Fragments" style:--column="{100 / columns}%">
    <svg viewBox="0 0 100 {BOTTOM}" height={BOTTOM} preserveAspectRatio="none" aria-hidden="true">
      {#each places as place (place.node)}
        {#each below[place.node] ?? [undefined] as lower (lower)}
          <path
            class={{ lit: chosen !== "song" && within.has(place.node) }}
            d={edge(place, lower && at.get(lower))}
          />
        {/each}
      {/each}
    </svg>
    {#each places as place (place.node)}
      {const { node } = $derived(place)}
      {const absent = $derived(!kindsIn(node, below).some((kind) => glimpses[kind]))}
      <div
        class={["node", isKind(node) ? `kind ${node}` : "join"]}
        style:left="{x(place)}%"
        style:top="{top(place)}px"
        style:height="{height(place)}px"
      >
        <button
          class="pick"
          aria-pressed={chosen === node}
          disabled={absent && node !== "song"}
          title={NODES[node].meaning}
          onclick={() => (chosen = node)}
        >
          {#if !isKind(node)}
            {NODES[node].name}
          {:else}
            <KindLabel kind={node} />
            {#if absent}<small>None here</small>
            {:else}<Glimpse kind={node} glimpse={glimpses[node]} />{/if}
          {/if}
        </button>
        {#if isKind(node) && !absent}
          <Listen quiet what="the {node} alone" load={() => load(node)} />
        {/if}
      </div>
    {/each}
    <p class="soft">{frame}</p>
  </div>
</div>

<style>
  .scroll {
    margin: calc(-1 * var(--s1));
    padding: var(--s1);
    overflow-x: auto;
  }
  .lattice {
    position: relative;
    min-width: 45rem;
    container-type: inline-size;
  }
  svg {
    display: block;
    width: 100%;
    overflow: visible;
  }
  path {
    fill: none;
    stroke: color-mix(in oklab, var(--line-strong) 50%, var(--card));
    stroke-width: 1.5;
    vector-effect: non-scaling-stroke;
  }
  .lit {
    stroke: var(--ink);
    stroke-width: 2;
  }
  .node {
    position: absolute;
    translate: -50%;
  }
  .pick {
    width: 100%;
    height: 100%;
    background: var(--card);
    transition: border-color var(--ease);
  }
  .pick:disabled {
    border-style: dashed;
    color: var(--soft);
    cursor: default;
  }
  .join .pick {
    padding: 0 var(--s4);
    border: 1.5px solid var(--line-strong);
    border-radius: 2rem;
    font-size: 0.93rem;
    font-weight: 600;
    white-space: nowrap;

    &[aria-pressed="true"] {
      border-color: var(--ink);
      background: var(--ink);
      color: var(--paper);
    }
  }
  .kind {
    width: calc(var(--column) - 0.8cqw);
  }
  .kind .pick {
    display: grid;
    grid-template: 1fr 26px / minmax(0, 1fr);
    padding: 2px var(--s2) 6px;
    border-width: 1.5px;
    border-color: var(--kind-edge);
    border-radius: var(--radius-small);

    &:enabled {
      border-style: solid;
    }
    &:enabled:hover,
    &[aria-pressed="true"] {
      border-color: var(--kind);
    }
    &[aria-pressed="true"] {
      background: var(--kind-wash);
      box-shadow: 0 0 0 2px var(--kind);
    }
  }
  .node :global(.listen) {
    position: absolute;
    top: 3px;
    right: 2px;
    width: 1.8rem;
    min-height: 1.8rem;
    color: var(--soft);
    font-size: 0.75rem;
  }
  /* With no room beside the name, a fragment is played from the stage below. */
  @container (width < 60rem) {
    .node :global(.listen) {
      display: none;
    }
    .kind .pick {
      --small: 0.75rem;
      padding-inline: var(--s1);
    }
  }
  p {
    position: relative;
    width: fit-content;
    margin: auto;
    padding: var(--s1) var(--s4);
    border-radius: 2rem;
    background: var(--well);
    font-size: var(--small);
  }
</style>
