<!-- A lesson in a list, with how far its reader has got. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  import { count } from "../../words";
  import Mark from "./Mark.svelte";
  import type { Card } from "./types";

  let { card, number, children }: { card: Card; number?: number; children?: Snippet } = $props();
  const VERBS = { new: "", started: "Carry on", stuck: "Carry on", done: "Finished" };
</script>

<li class={["card link", { ear: card.by_ear, personal: card.personal }]}>
  <span class="badge" aria-hidden="true">
    {#if number}{number}{:else}
      <span class="icon {card.personal ? 'sparkles' : card.by_ear ? 'ear' : 'pencil'}"></span>
    {/if}
  </span>
  <h3><a href="/lessons/{card.ref}/">{card.title}</a></h3>
  <p class="soft">{card.blurb}</p>
  <div class="row">
    <span class="row status soft">
      {#if card.live}
        <b class="live row"><span class="icon radio"></span>Live now</b>
      {:else if card.hidden}
        <span class="icon eye-off"></span>Hidden
      {:else if card.state === "new"}
        {count(card.steps.length, "step")}
      {:else}
        {#each card.steps.slice(-6) as state, i (i)}
          <Mark state={state === "stuck" ? "started" : state} />
        {/each}
        {card.personal ? "Carry on" : VERBS[card.state]}
      {/if}
    </span>
    {@render children?.()}
  </div>
</li>

<style>
  li {
    --tone: var(--texture);
    display: grid;
    grid-template: auto 1fr auto / auto minmax(0, 1fr);
    gap: var(--s1) var(--s3);
    padding: var(--s4) var(--s4) var(--s3);
  }
  .ear {
    --tone: var(--harmony);
  }
  .personal {
    --tone: var(--melody);
  }
  .badge {
    display: grid;
    grid-row: span 2;
    place-content: center;
    width: 2.6rem;
    height: 2.6rem;
    border-radius: var(--radius);
    background: color-mix(in oklab, var(--tone) 15%, var(--card));
    color: color-mix(in oklab, var(--tone) 68%, var(--ink));
    font: 600 1.2rem var(--display);
  }
  h3 {
    font-size: 1.08rem;
  }
  p {
    font-size: 0.93rem;
    line-height: 1.35;
  }
  div {
    grid-column: 1 / -1;
    gap: 0;
    min-height: 2.5rem;

    :global(.button) {
      z-index: 1;
    }
  }
  .status {
    gap: var(--s1);
    margin-right: auto;
    font-size: var(--small);
  }
  .live {
    color: var(--danger);
  }
</style>
