<!-- The song as the server engraves it, a page of bars at a time. -->
<script lang="ts">
  import type { Page, PageQuery, Playable } from "../api/types";
  import { reason } from "../ui/toasts.svelte";
  import Sheet from "./Sheet.svelte";

  interface Props {
    song: Playable;
    position?: number;
    engrave: (page: PageQuery) => Promise<Page>;
  }

  let { song, position, engrave }: Props = $props();

  const BARS_A_PAGE = 16;
  const [GLANCE, LULL] = [600, 1500];

  let available = $state(0);
  let problem = $state("");
  let busy = $state(false);
  let shown = $state.raw<{ svg: string; song: Playable; offset: number; first: number }>();
  let drawn = 0;

  const firstBar = $derived(Math.max(1, song.bars[0]?.number ?? 1));
  const lastBar = $derived(song.bars.at(-1)?.number ?? 1);
  const pages = $derived(Math.max(1, Math.ceil((lastBar - firstBar + 1) / BARS_A_PAGE)));
  const playheadPage = $derived.by(() => {
    const bar = song.bars.findLast(({ start }) => start <= (position ?? 0))?.number ?? 1;
    return Math.max(0, Math.floor((bar - firstBar) / BARS_A_PAGE));
  });
  // It follows the playhead, and the buttons override that until the playhead turns a page.
  let chosen = $derived(playheadPage);
  const page = $derived(Math.min(chosen, pages - 1));
  const first = $derived(Math.min(page * BARS_A_PAGE + firstBar, lastBar));
  const last = $derived(Math.min(first + BARS_A_PAGE - 1, lastBar));
  // Coarse steps let a class share the server's cached pages. A phone shrinks a wider page.
  const width = $derived(Math.min(2400, Math.max(560, Math.round(available / 80) * 80)));

  // In a room every edit would have it engraved again, so out of sight it waits for a lull.
  let inSight = $state(false);
  let asked = $state.raw<unknown>();
  const wanted = $derived({ song, query: { first, last, width } });

  function watch(element: Element) {
    const sight = new IntersectionObserver((seen) => (inSight = !!seen.at(-1)?.isIntersecting));
    sight.observe(element);
    return () => sight.disconnect();
  }

  /** One request at a time, and only ever for the newest song. */
  async function draw() {
    const { song, query } = (asked = wanted);
    [busy, drawn] = [true, Date.now()];
    try {
      const { svg } = await engrave(query);
      const bar = song.bars.find(({ number }) => number === query.first && number > 1);
      if (query.first === first)
        [shown, problem] = [{ svg, song, offset: bar?.start ?? 0, first }, ""];
    } catch (error) {
      problem = reason(error);
    }
    busy = false;
  }

  $effect(() => {
    if (!available || busy || asked === wanted) return;
    // While a crowd's edits follow one another, it is engraved no more often than can be read.
    const turned = shown?.first !== first;
    const wait = turned ? 0 : inSight ? drawn + GLANCE - Date.now() : LULL;
    const timer = setTimeout(draw, wait);
    return () => clearTimeout(timer);
  });
</script>

<section
  aria-label="Notation"
  aria-busy={busy || asked !== wanted}
  bind:clientWidth={available}
  {@attach watch}
>
  {#if problem}<p class="notice error">{problem}</p>{/if}
  <div hidden={!!problem}>
    {#if shown}<Sheet {...shown} {position} label="Bars {first} to {last} in notation" />{/if}
  </div>
  {#if pages > 1}
    <nav class="row" aria-label="Pages of notation">
      <button
        class="button quiet round"
        aria-label="Earlier bars"
        disabled={page === 0}
        onclick={() => (chosen = page - 1)}
      >
        <span class="icon left"></span>
      </button>
      <span class="soft">Bars {first}–{last} of {lastBar}</span>
      <button
        class="button quiet round"
        aria-label="Later bars"
        disabled={page === pages - 1}
        onclick={() => (chosen = page + 1)}
      >
        <span class="icon right"></span>
      </button>
    </nav>
  {/if}
</section>

<style>
  section {
    display: flex;
    flex-direction: column;
  }
  nav {
    order: -1;
    justify-content: center;
  }
  div {
    min-height: 8rem;
    /* Out of view, it would still be painted again for every note that sounds. */
    content-visibility: auto;
    contain-intrinsic-height: auto 8rem;
    transition: opacity var(--ease);
  }
  [aria-busy="true"] div {
    opacity: 0.45;
    transition-delay: 0.3s;
  }
</style>
