<!-- What the piano roll and the drum grid share: rows, bars, the cursor and the playhead. -->
<script lang="ts">
  import { type Snippet, untrack } from "svelte";
  import type { HTMLAttributes } from "svelte/elements";

  import { player } from "../../sound/player.svelte";
  import type { Editor } from "./editor.svelte";
  import GridRuler from "./GridRuler.svelte";
  import type { Layout } from "./layout.svelte";
  import { clamp } from "./notes";
  import Overview from "./Overview.svelte";
  import { degree } from "./pitches";
  import { Shortcuts } from "./shortcuts";

  interface Props extends HTMLAttributes<HTMLDivElement> {
    editor: Editor;
    layout: Layout;
    /** Keep the playhead in view, as while recording. */
    follow: boolean;
    children: Snippet;
  }

  let { editor, layout, follow, children, ...handlers }: Props = $props();

  const RULER = 30;

  let scroller: HTMLElement;
  let frame = $state(0);

  const shortcuts = $derived(new Shortcuts(editor));
  const { track, start, end, drums, key } = $derived(editor.part);
  const { quarter, row } = $derived(layout);
  const margin = $derived(drums ? 104 : 60);
  const playhead = $derived(
    player.track === track && player.position >= start && player.position < end
      ? player.position - start
      : undefined,
  );

  /** Scroll as little as will show the cursor, or with `slack` at least an edge of it. */
  function reveal(slack = 0) {
    const [left, top] = [editor.cursor[0] * quarter, layout.top(editor.cursor[1])];
    const [width, height] = [editor.step * quarter, row];
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = scroller;
    const x = clamp(scrollLeft, left + width + margin - clientWidth, left);
    const y = clamp(scrollTop, top + height + RULER - clientHeight, top);
    if (Math.abs(x - scrollLeft) > slack * width) scroller.scrollLeft = x;
    if (Math.abs(y - scrollTop) > slack * height && top >= 0) scroller.scrollTop = y;
  }

  function press(event: KeyboardEvent) {
    shortcuts.press(event);
    if (event.defaultPrevented) reveal();
  }

  /** A drag that leaves the window draws the grid after it. */
  function pull(event: PointerEvent) {
    if (!layout.surface?.hasPointerCapture(event.pointerId)) return;
    const { left, right, top, bottom } = scroller.getBoundingClientRect();
    const past = (at: number, from: number, to: number) => clamp(at - clamp(at, from, to), -12, 12);
    scroller.scrollBy(
      past(event.clientX, left + margin, right),
      past(event.clientY, top + RULER, bottom),
    );
  }

  /** An edit may move the page, and the click that follows a tap would land on something else. */
  function swallow(event: TouchEvent) {
    if (event.cancelable) event.preventDefault();
  }

  function seek(time: number) {
    editor.point([time, editor.cursor[1]]);
    if (!follow) player.seek(track, start + time);
  }

  $effect(() => {
    layout.available = frame - margin;
  });

  // Open on the notes. When rows come and go after that, the one in the middle stays put.
  let shown: number[] | undefined;
  let scrolled = 0;
  $effect(() => {
    const { rows } = editor;
    untrack(() => {
      if (drums || String(rows) === String(shown)) return;
      const half = (scroller.clientHeight - RULER) / 2;
      const pitches = editor.notes.map(([, , pitch]) => pitch).sort((a, b) => a - b);
      const was = shown ? Math.floor((scrolled + half) / row) : 0;
      const middle = shown?.[was] ?? pitches[pitches.length >> 1] ?? editor.cursor[1] + 5;
      const now = rows.findIndex((pitch) => pitch <= middle);
      scroller.scrollTop = scrolled = shown ? scrolled + (now - was) * row : now * row - half;
      shown = rows;
    });
  });

  // A button, such as Paste or Octave up, may take the cursor out of view.
  $effect(() => {
    if (editor.cursor) untrack(() => editor.said && reveal(1));
  });

  $effect(() => {
    if (!follow || playhead === undefined) return;
    const offset = playhead * quarter - scroller.scrollLeft;
    if (offset < 0 || offset > layout.available) scroller.scrollLeft = playhead * quarter;
  });
</script>

{#if editor.length * quarter > layout.available + 1}
  <Overview
    {editor}
    {playhead}
    from={layout.scrollLeft / quarter}
    to={(layout.scrollLeft + layout.available) / quarter}
    ongo={(time) => (scroller.scrollLeft = time * quarter - layout.available / 2)}
  />
{/if}
<!-- svelte-ignore a11y_no_noninteractive_tabindex, a11y_no_noninteractive_element_interactions -->
<div
  bind:this={scroller}
  bind:clientWidth={frame}
  class={["grid", { follow }]}
  role="application"
  tabindex="0"
  aria-label="{drums ? 'Drum grid' : 'Note grid'}. Arrows move, and Enter adds or removes."
  style:grid-template="{RULER}px {editor.rows.length * row}px / {margin}px {editor.length *
    quarter}px"
  style:--row="{row}px"
  style:--step="{editor.step * quarter}px"
  style:--beat="{editor.beat * quarter}px"
  style:--bar="{editor.bar * quarter}px"
  onkeydown={press}
  onpointermove={pull}
  onscroll={() => ([layout.scrollLeft, scrolled] = [scroller.scrollLeft, scroller.scrollTop])}
>
  <div class="corner"></div>
  <GridRuler {editor} {layout} onseek={seek} />
  <div class="names" aria-hidden="true">
    {#each editor.rows as pitch (pitch)}
      {const place = $derived(drums ? -1 : degree(pitch, key))}
      <button
        class={{ home: place === 0, outside: !drums && place < 0 }}
        tabindex="-1"
        onclick={() => player.live.sound(editor.part, [pitch])}
      >
        {editor.nameOf(pitch)}
        {#if place >= 0}<small>{place + 1}</small>{/if}
      </button>
    {/each}
  </div>
  <div
    class="surface"
    bind:this={layout.surface}
    aria-hidden="true"
    ontouchend={swallow}
    {...handlers}
  >
    {#each editor.rows as pitch (pitch)}
      {const place = $derived(drums ? 1 : degree(pitch, key))}
      <div class={["lane", { home: place === 0, outside: place < 0 }]}></div>
    {/each}
    <div class="lines"></div>
    {@render children()}
    <div
      class="cursor"
      style:translate="{editor.cursor[0] * quarter}px {layout.top(editor.cursor[1])}px"
    ></div>
    {#if playhead !== undefined}
      <div class="playhead" style:translate="{playhead * quarter}px"></div>
    {/if}
  </div>
</div>

<style>
  .grid {
    display: grid;
    max-height: min(26.5rem, 60vh);
    overflow: auto;
    overflow-anchor: none;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    isolation: isolate;
    -webkit-user-select: none;
    user-select: none;
    scrollbar-width: thin;

    @media (any-pointer: coarse) {
      max-height: min(30.5rem, 55vh);

      /* Fingers are recording, so the keys must fit on the screen too. */
      &.follow {
        max-height: clamp(9rem, 100vh - 36rem, 30.5rem);
      }
    }
  }
  .corner,
  .names {
    position: sticky;
    z-index: 2;
    background: var(--card);
  }
  .corner {
    z-index: 3;
    inset: 0 auto auto 0;
  }
  .names {
    left: 0;

    button {
      display: flex;
      align-items: center;
      justify-content: space-between;
      width: 100%;
      height: var(--row);
      padding: 0 var(--s2);
      border-bottom: 1px solid var(--line);
      font-size: 0.78rem;
      font-weight: 600;
      white-space: nowrap;
    }
    small {
      color: var(--soft);
    }
    .outside {
      font-weight: 400;
    }
  }
  .surface {
    position: relative;
    overflow: hidden;
    cursor: cell;
    touch-action: manipulation;
  }
  .lane {
    height: var(--row);
    border-bottom: 1px solid var(--line);
  }
  .home {
    background: var(--kind-wash);
  }
  .outside {
    background: color-mix(in oklab, var(--ink) 9%, var(--card));
  }
  .lines,
  .cursor,
  .playhead {
    position: absolute;
    inset: 0;
    pointer-events: none;
  }
  .lines {
    --shade: color-mix(in oklab, var(--ink) 3.5%, transparent);
    background:
      linear-gradient(90deg, var(--line-strong) 1px, transparent 0) 0 / var(--bar),
      linear-gradient(90deg, var(--line) 1px, transparent 0) 0 / var(--step),
      linear-gradient(90deg, transparent 50%, var(--shade) 0) 0 / calc(2 * var(--beat));
  }
  .cursor {
    display: none;
    width: var(--step);
    height: var(--row);
    border-radius: 5px;
    outline: 2.5px solid var(--focus);
  }
  .grid:focus-visible .cursor {
    display: block;
  }
  .playhead {
    width: 2px;
    background: var(--ink);
    will-change: transform;
  }
</style>
