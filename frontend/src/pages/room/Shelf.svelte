<!-- The room's songs, each laid out as its fragments. -->
<script lang="ts">
  import { api, data } from "../../api/client";
  import { Library } from "../../api/library.svelte";
  import type { Arrangement, FragmentCards, Kind, Playable, Room, Source } from "../../api/types";
  import { summary } from "../../words";
  import Uploads from "../library/Uploads.svelte";
  import AddSong from "./AddSong.svelte";
  import type { Connection } from "./connection.svelte";
  import FragmentCard from "./FragmentCard.svelte";

  interface Props {
    room: Room;
    connection: Connection;
    arrangement: Arrangement;
    cards: Record<string, FragmentCards>;
    dragging?: { kind: Kind; source: Source };
    onplace: (kind: Kind, source: Source | null) => void;
  }

  let { room, connection, arrangement, cards, dragging = $bindable(), onplace }: Props = $props();
  let adding = $state(false);

  const library = new Library();
  const slots = $derived(arrangement.sections[0].slots);

  function alone(song: string, kind: Kind) {
    const path = { room_id: room.id, song, kind };
    return data<Playable>(
      api.GET("/api/rooms/{room_id}/shelf/{song}/{kind}", { params: { path } }),
    );
  }
</script>

<section class="shelf" aria-label="Shelf">
  <header class="row spread">
    <h2>Shelf</h2>
    <button
      class={["button", { primary: !arrangement.shelf.length }]}
      onclick={() => (adding = true)}
    >
      <span class="icon plus"></span>Add a song
    </button>
  </header>
  {#if !adding}<Uploads {library} />{/if}
  <p class="hint soft">
    {arrangement.shelf.length
      ? "Click a card, or drag it to its slot."
      : "Songs that you add are taken apart here, for everyone in the room."}
  </p>
  <div class="songs">
    {#each arrangement.shelf as song (song)}
      {const card = $derived(cards[song])}
      {#if card}
        {const source = $derived({ song, bars: card.facts.opening })}
        <article class="card" aria-label={card.title}>
          <header>
            <h3 class="clip" title={card.title}>{card.title}</h3>
            <p class="soft">{summary(card.facts)}</p>
            <button
              class="button quiet round soft"
              aria-label="Take {card.title} off the shelf"
              onclick={() => connection.edit({ type: "unshelve", song })}
            >
              <span class="icon x"></span>
            </button>
          </header>
          {#each card.facts.kinds as kind (kind)}
            {const placed = $derived(slots[kind]?.song === song)}
            <FragmentCard
              {kind}
              {card}
              {placed}
              load={() => alone(song, kind)}
              onpick={() => onplace(kind, placed ? null : source)}
              ondrag={(active) => (dragging = active ? { kind, source } : undefined)}
            />
          {/each}
        </article>
      {/if}
    {/each}
  </div>
</section>

{#if adding}
  <AddSong
    {library}
    shelf={arrangement.shelf}
    onadd={({ song }) => connection.edit({ type: "shelve", song, before: null })}
    onclose={() => (adding = false)}
  />
{/if}

<style>
  .shelf {
    display: grid;
    grid-area: shelf;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--s2);

    @media (width >= 66rem) {
      grid-area: auto;
    }
  }
  .songs {
    display: grid;
    gap: var(--s2);
    grid-template-columns: minmax(0, 1fr);

    @media (width < 66rem) {
      grid-auto-flow: column;
      grid-auto-columns: min(21rem, 85%);
      grid-template-columns: none;
      overflow-x: auto;
      padding-bottom: var(--s2);
    }
  }
  article {
    display: grid;
    grid-template-columns: repeat(3, minmax(0, 1fr));
    align-content: start;
    gap: 6px;
    padding: var(--s3);
  }
  article > header {
    grid-column: 1 / -1;
  }
  article header {
    position: relative;
    padding: 0 var(--s6) var(--s1) var(--s1);
  }
  article button {
    position: absolute;
    top: -4px;
    right: -4px;
  }
  p {
    font-size: var(--small);
  }
</style>
