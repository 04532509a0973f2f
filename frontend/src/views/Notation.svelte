<!-- The song as the server engraves it, a page of bars at a time. -->
<script lang="ts">
  import { untrack } from "svelte";

  import type { Page, PageQuery, Playable } from "../api/types";
  import { reason } from "../ui/toasts.svelte";

  interface Props {
    song: Playable;
    position?: number;
    engrave: (page: PageQuery) => Promise<Page>;
  }

  let { song, position, engrave }: Props = $props();

  const BARS_A_PAGE = 16;

  let sheet: HTMLElement;
  let available = $state(0);
  let problem = $state("");
  let busy = $state(false);
  let notes: { element: SVGElement; onset: number; end: number }[] = $state.raw([]);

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

  let wanted: { song: Playable; query: PageQuery } | undefined;

  /** One request at a time, and only ever for the newest song. */
  async function draw() {
    busy = true;
    for (let job; (job = wanted);) {
      wanted = undefined;
      try {
        const { svg } = await engrave(job.query);
        if (!wanted) show(svg, job.song, job.query.first);
      } catch (error) {
        problem = reason(error);
      }
    }
    busy = false;
  }

  function show(svg: string, { bars, parts }: Playable, first: number) {
    const drawing = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
    const offset = first > 1 ? (bars.find(({ number }) => number === first)?.start ?? 0) : 0;
    // A solo piano's tune shares its staves with the rest, so it is known by its notes.
    const lead = parts.find(({ role }) => role === "lead");
    const tune = new Set(lead?.notes.map(([onset, , pitch]) => `${onset.toFixed(2)} ${pitch}`));
    const solo = parts.length > 1 && lead === parts.at(-1);
    notes = [...drawing.querySelectorAll<SVGElement>("[data-onset]")].map((element) => {
      const { part, pitch } = element.dataset;
      const onset = offset + Number(element.dataset.onset);
      const leads = solo && tune.has(`${onset.toFixed(2)} ${pitch}`);
      element.classList.add("kind", leads ? "lead" : (parts[Number(part)]?.role ?? "texture"));
      return { element, onset, end: offset + Number(element.dataset.end) };
    });
    // eslint-disable-next-line svelte/no-dom-manipulating -- Svelte puts nothing in this element
    sheet.replaceChildren(drawing);
    problem = "";
  }

  $effect(() => {
    if (!available) return;
    const idle = !untrack(() => busy);
    wanted = { song, query: { first, last, width } };
    if (idle) untrack(draw);
  });

  $effect(() => {
    const now = position ?? -1;
    for (const { element, onset, end } of notes) {
      element.classList.toggle("sounding", onset <= now && now < end);
    }
  });
</script>

<section aria-label="Notation" aria-busy={busy} bind:clientWidth={available}>
  {#if problem}<p class="notice error">{problem}</p>{/if}
  <div
    bind:this={sheet}
    class="score"
    role="img"
    aria-label="Bars {first} to {last} in notation"
    hidden={!!problem}
  ></div>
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
  .score {
    min-height: 8rem;
    transition: opacity var(--ease);
  }
  [aria-busy="true"] .score {
    opacity: 0.45;
    transition-delay: 0.3s;
  }
  .score :global {
    > svg {
      width: 100%;
      height: auto;
    }
    .lead,
    .beam:has(.lead) {
      --kind: var(--melody);
      color: color-mix(in oklab, var(--kind) 85%, var(--ink));
    }
    .sounding {
      color: var(--kind);
      filter: drop-shadow(0 0 60px var(--kind));
    }
  }
</style>
