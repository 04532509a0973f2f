<!-- Songs that are like some music: notes, chords or a beat that are entered here, or a song. -->
<script lang="ts">
  import { answer } from "../../api/answer.svelte";
  import { api, data } from "../../api/client";
  import type { Piece } from "../../api/types";
  import { player } from "../../sound/player.svelte";
  import Choices from "../../ui/Choices.svelte";
  import { count } from "../../words";
  import { piecePath } from "../library/pieces";
  import { followAddress, stated } from "./address.svelte";
  import { ASPECTS, aspectsOf } from "./aspects";
  import Entry from "./Entry.svelte";
  import Filters from "./Filters.svelte";
  import LikeSong from "./LikeSong.svelte";
  import MatchRow from "./MatchRow.svelte";
  import More from "./More.svelte";
  import { pagesOf, Paging } from "./search.svelte";
  import type { Aspect, MusicQuery, MusicResults } from "./types";

  const query = $state<MusicQuery>({});
  followAddress(query, "music", ["by", "like", "first", "last"]);
  player.prepare();

  const by = $derived(query.by && query.by in ASPECTS ? query.by : "melody");
  const source = answer<Piece>()(
    () => query.like || undefined,
    (id) => api.GET("/api/library/{piece_id}", piecePath(id)),
  );
  const offered = $derived(source.value ? aspectsOf(source.value) : Object.keys(ASPECTS));
  const options = $derived(
    Object.fromEntries(offered.map((aspect) => [aspect, ASPECTS[aspect as Aspect].name])),
  );

  const asked = $derived(query.like || query.music?.trim() ? stated({ ...query, by }) : undefined);
  const paging = new Paging(() => asked);
  let round = $state(0);
  const results = answer<MusicResults>()(
    () => asked && { query: asked, count: paging.count, round },
    async ({ query, count }) => {
      const pages = await pagesOf(count, (at) =>
        data<MusicResults>(
          api.GET("/api/search/music", { params: { query: { ...query, ...at } } }),
        ),
      );
      return { data: { ...pages[0], matches: pages.flatMap(({ matches }) => matches) } };
    },
  );
  // The last answer stays while the next is fetched, but not if it was about something else.
  const found = $derived(results.question?.query.by === by ? results.value : undefined);

  $effect(() => {
    if (!found?.unready) return;
    const timer = setTimeout(() => round++, 2000);
    return () => clearTimeout(timer);
  });

  /** What was entered for each aspect is kept, for someone who looks at another and comes back. */
  const entered: Partial<Record<Aspect, string>> = {};
  function choose(aspect: Aspect) {
    entered[by] = query.music;
    Object.assign(query, { by: aspect, music: query.like ? undefined : entered[aspect] });
  }

  function startFrom(piece?: Piece) {
    const aspects = piece ? aspectsOf(piece) : [by];
    const cleared = { music: undefined, first: undefined, last: undefined };
    Object.assign(query, cleared, { like: piece?.id, by: aspects.includes(by) ? by : aspects[0] });
  }
</script>

<div class="page stack kind {by}">
  <header class="row spread">
    <div>
      <p class="eyebrow"><a href="/library/">Library</a></p>
      <h1>Search by music</h1>
    </div>
    <Choices label="Search by" {options} bind:value={() => by, (next) => choose(next as Aspect)} />
  </header>

  <section class="card stack" aria-label="The music to look for">
    {#if query.like}
      <LikeSong
        piece={source.value}
        {by}
        glimpse={found?.glimpse}
        bind:first={query.first}
        bind:last={query.last}
        onsong={startFrom}
      />
    {:else}
      {#key by}
        <Entry {by} heard={found?.heard} bind:text={query.music} onsong={startFrom} />
      {/key}
    {/if}
  </section>

  {#if asked}
    <div class="row spread">
      <h2 role="status">
        {#if found}{found.total ? count(found.total, "match", "matches") : "No matches"}{/if}
      </h2>
      <Filters {query} />
    </div>
  {/if}
  {#if source.problem}
    <p class="notice">That song is not in your library. It may have been deleted.</p>
  {:else if results.problem}
    <p class="notice" role="status">{results.problem}</p>
  {:else if found}
    {#if found.unready}
      <p class="notice">Still to be searched: {count(found.unready, "song")}. Just a moment.</p>
    {/if}
    {#if found.total}
      <ol class="card" aria-label="Matches" aria-busy={results.busy}>
        {#each found.matches as match, index (index + match.piece.id)}
          <MatchRow {match} {by} like={source.value} />
        {/each}
      </ol>
      <More shown={found.matches.length} total={found.total} onclick={() => paging.more()} />
    {:else}
      <div class="empty">
        <p>
          Nothing here comes close. Try {query.like ? "a few of its bars" : "a shorter stretch"}, or
          <a href="/library/">add more songs</a> to search among.
        </p>
      </div>
    {/if}
  {:else if !asked}
    <div class="empty">
      <p>
        Songs that sound alike will appear here, ready to hear at the bars that match. A few seconds
        of music are enough.
      </p>
    </div>
  {/if}
</div>

<style>
  ol {
    padding-block: var(--s2);
    transition: opacity var(--ease);

    &[aria-busy="true"] {
      opacity: 0.5;
      transition-delay: 0.35s;
    }
  }
  .eyebrow a {
    text-decoration: none;
  }
  .empty {
    min-height: 9rem;
  }
</style>
