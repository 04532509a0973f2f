<!-- A class's login cards, to print and cut out. -->
<script lang="ts">
  import Choices from "../../ui/Choices.svelte";
  import Reach from "../../ui/Reach.svelte";
  import Card from "./Card.svelte";
  import { typed } from "./office.svelte";
  import type { Classroom, Door, LoginCard } from "./types";

  interface Props {
    classroom: Classroom;
    door: Door;
    cards: Record<string, LoginCard>;
  }
  let { classroom, door, cards }: Props = $props();

  const only = new URLSearchParams(location.search).get("only")?.split(",");
  const shown = $derived(
    Object.entries(cards)
      .filter(([id]) => only?.includes(id) ?? true)
      .map(([, card]) => card)
      .sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true })),
  );
  let origin = $derived(door.addresses[0]?.origin ?? location.origin);
</script>

<div class="page stack login-cards">
  <header class="stack">
    <div class="row spread">
      <div>
        <a class="soft" href="/classes/{classroom.id}/#people">← {classroom.title}</a>
        <h1>Login cards</h1>
      </div>
      <div class="row">
        {#if shown.length < Object.keys(cards).length}
          <a class="button" href={location.pathname}>Show the whole class</a>
        {/if}
        <button class="button primary" disabled={!shown.length} onclick={() => print()}>
          <span class="icon printer"></span>Print
        </button>
      </div>
    </div>
    <p class="soft">
      Cut them out and give each pupil their own. You can print them again at any time.
    </p>
    <Reach site={door} subject="The address on these cards works" />
    {#if door.addresses.length > 1}
      <Choices
        label="Which of this computer’s addresses to print"
        options={Object.fromEntries(door.addresses.map(({ origin }) => [origin, typed(origin)]))}
        bind:value={origin}
      />
    {/if}
  </header>
  <div class="cards">
    {#each shown as card (card.username)}
      <Card {card} title={classroom.title} {origin} />
    {:else}
      <p class="notice">There are no cards yet. Each pupil gets one as they join or are added.</p>
    {/each}
  </div>
</div>

<style>
  @media print {
    :global(:root:has(.login-cards)) {
      color-scheme: light !important;
      --paper: white;
    }
    :global(body:has(.login-cards) :is(.site-bar, .messages, .skip)),
    header {
      display: none;
    }
    .page {
      display: block;
      padding: 0;
    }
    .cards {
      grid-template-columns: 1fr 1fr;
    }
  }
</style>
