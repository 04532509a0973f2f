<!-- The room's songs, each laid out as its fragments. -->
<script lang="ts">
  import { api, data } from "../../../api/client";
  import { Library } from "../../../api/library.svelte";
  import type { Kind, Playable, Source } from "../../../api/types";
  import { ALL_KINDS, MAIN_KINDS } from "../../../kinds";
  import { summary } from "../../../words";
  import Uploads from "../../library/Uploads.svelte";
  import { put } from "../changes";
  import { getStudio } from "../studio.svelte";
  import AddSong from "./AddSong.svelte";
  import FragmentCard from "./FragmentCard.svelte";

  let { allKinds }: { allKinds: boolean } = $props();

  const BUNDLES: Record<string, Kind[]> = {
    "Use its tune": ["melody", "rhythm"],
    "Use its backing": ["harmony", "bass", "texture", "drums"],
  };

  const studio = getStudio();
  const library = new Library();
  let adding = $state(false);

  const { shelf, section } = $derived(studio);

  // One press must not wipe out chords that someone typed.
  const hidden = (kind: Kind) => kind === "harmony" && studio.typed;
  const free = (kind: Kind) => !hidden(kind) && !studio.locked(`slots/${kind}`);

  function use(kinds: Kind[], source: Source | null) {
    studio.touch(`slots/${kinds[0]}`);
    studio.edit(...kinds.flatMap((kind) => studio.placing(kind, source)));
  }

  function alone(song: string, kind: Kind) {
    const params = { path: { room_id: studio.room.id, song, kind } };
    return data<Playable>(api.GET("/api/rooms/{room_id}/shelf/{song}/{kind}", { params }));
  }
</script>

<section class="shelf" aria-label="Shelf">
  <header class="row spread">
    <h2>Shelf</h2>
    <button
      class={["button", { primary: !shelf.length }]}
      disabled={studio.readonly}
      onclick={() => (adding = true)}
    >
      <span class="icon plus"></span>Add a song
    </button>
  </header>
  {#if !adding}<Uploads {library} />{/if}
  <p class="hint soft">
    {shelf.length
      ? `Press a card to use it in ${section.name}.`
      : "Songs that you add are taken apart here, for everyone in the room."}
  </p>
  <div class="songs">
    {#each shelf as song (song)}
      {const card = $derived(studio.cards[song])}
      {#if card}
        {const source = $derived({ song, bars: card.facts.opening })}
        {const kinds = $derived(ALL_KINDS.filter((kind) => card.facts.kinds.includes(kind)))}
        {const main = $derived(kinds.filter((kind) => MAIN_KINDS.includes(kind)))}
        <article class="card" aria-label={card.title}>
          <header>
            <h3 class="clip" title={card.title}>{card.title}</h3>
            <p class="soft">{summary(card.facts)}</p>
            <button
              class="button quiet round soft"
              aria-label="Take {card.title} off the shelf"
              disabled={studio.readonly}
              onclick={() => studio.edit(put(["shelf", song], null))}
            >
              <span class="icon x"></span>
            </button>
          </header>
          {#each allKinds || !main.length ? kinds : main as kind (kind)}
            {const placed = $derived(section.slots[kind]?.song === song && !hidden(kind))}
            <FragmentCard
              {kind}
              {card}
              {placed}
              disabled={!free(kind)}
              load={() => alone(song, kind)}
              onpick={() => use([kind], placed ? null : source)}
              ondrag={(active) => (studio.dragging = active ? { kind, source } : undefined)}
            />
          {/each}
          <footer class="row">
            {#each Object.entries(BUNDLES) as [name, bundle] (name)}
              {const offered = $derived(
                bundle.filter((kind) => kinds.includes(kind) && free(kind)),
              )}
              {#if offered.length > 1}
                <button
                  class="button small"
                  aria-label="{name}: {card.title}"
                  onclick={() => use(offered, source)}
                >
                  {name}
                </button>
              {/if}
            {/each}
          </footer>
        </article>
      {/if}
    {/each}
  </div>
</section>

{#if adding}
  <AddSong
    {library}
    {shelf}
    onadd={({ song }) => studio.edit(...studio.shelving(song))}
    onclose={() => (adding = false)}
  />
{/if}

<style>
  .shelf {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--s2);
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
    content-visibility: auto; /* a full shelf has hundreds of drawings */
    contain-intrinsic-size: auto 18rem;
  }
  article > :is(header, footer) {
    grid-column: 1 / -1;
  }
  article header {
    position: relative;
    padding: 0 var(--s6) var(--s1) var(--s1);
  }
  article header button {
    position: absolute;
    top: -4px;
    right: -4px;
  }
  p {
    font-size: var(--small);
  }
</style>
