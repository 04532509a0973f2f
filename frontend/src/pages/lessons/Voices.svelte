<!-- A phrase as labelled notes on lines: higher is higher. With a desk, its free notes can be moved. -->
<script lang="ts">
  import { tick } from "svelte";

  import type { Desk } from "./desk.svelte";
  import { press } from "./keys";
  import { nth } from "./nth";
  import {
    barLength,
    colourOf,
    nearest,
    noteName,
    same,
    sound,
    times,
    whereabouts,
  } from "./phrases";
  import type { Fault, Manuscript, Pitches, Place } from "./types";

  interface Props {
    manuscript: Manuscript;
    pitch: Pitches;
    faults?: Fault[];
    desk?: Desk;
    /** Where the sound has got to, in quarter notes. */
    position?: number;
  }
  let { manuscript, pitch, faults = [], desk, position }: Props = $props();
  const { phrase, voices, scale, free } = $derived(manuscript);
  const tune = $derived(voices.length === 1);

  let board: HTMLElement;
  let width = $state(0);
  let drag = $state<{ from: number; y: number; to: number; moved: boolean }>();

  const MARGIN = 22;
  const row = $derived(tune ? 13 : 8);
  const written = $derived([...phrase.pitch, ...pitch].flat().filter(Boolean));
  const high = $derived(Math.max(tune ? 72 : 79, ...written.map((note) => note + 2)));
  const low = $derived(Math.min(tune ? 59 : 41, ...written.map((note) => note - 2)));
  const y = (note: number) => MARGIN + (high - note) * row;
  const rungs = $derived(
    Array.from({ length: high - low + 1 }, (_, i) => low + i).filter((n) => scale.includes(n % 12)),
  );

  const at = $derived(times(phrase));
  const heard = $derived(at.findLastIndex((start) => start <= (position ?? -1)));
  const usual = $derived(
    nth(
      phrase.lengths.toSorted((a, b) => a - b),
      pitch.length >> 1,
    ),
  );
  const widths = $derived(phrase.lengths.map((each): number => (tune && each > usual ? 1.5 : 1)));
  const total = $derived(widths.reduce((a, b) => a + b));
  const unit = $derived(width / total);
  /** A column's edge or, given a voice, its note. Neighbours are staggered so that a unison shows. */
  function x(chord: number, voice?: number) {
    const left = unit * widths.slice(0, chord).reduce((a, b) => a + b, 0);
    if (voice === undefined) return left;
    return left + (unit * nth(widths, chord)) / 2 + (tune ? 0 : voice % 2 ? 17 : -17);
  }

  const isIn = (places: Place[], place: Place) => places.some((each) => same(each, place));
  function height(place: Place) {
    return drag?.moved && same(place, desk?.selected) ? drag.to : whereabouts(pitch, place);
  }

  function grab(event: PointerEvent, place: Place) {
    (event.currentTarget as HTMLElement).setPointerCapture(event.pointerId);
    desk?.select(...place);
    const from = whereabouts(pitch, place);
    drag = { from, y: event.clientY, to: from, moved: false };
  }

  function pull({ clientY }: PointerEvent) {
    if (!desk || !drag || (!drag.moved && Math.abs(clientY - drag.y) < 6)) return;
    const to = nearest(
      Math.min(high, Math.max(low, drag.from + (drag.y - clientY) / row)),
      desk.rungs,
    );
    if (to !== drag.to) sound([to]);
    drag = { ...drag, to, moved: true };
  }

  function drop() {
    if (drag?.moved) desk?.put(drag.to);
    else if (drag) sound([desk?.note ?? 0]);
    drag = undefined;
  }

  /** A tap on a column puts the chosen voice there. */
  function place({ clientY }: MouseEvent, chord: number) {
    const own = free.filter(([each]) => each === chord);
    if (!desk || !own.length) return sound(nth(pitch, chord));
    desk.selected = own.find(([, voice]) => voice === desk.selected[1]) ?? nth(own, 0);
    desk.put(
      nearest(high - (clientY - board.getBoundingClientRect().top - MARGIN) / row, desk.rungs),
    );
    void follow();
  }

  async function follow() {
    await tick();
    board.querySelector<HTMLElement>("[aria-current=true]")?.focus();
  }
</script>

<div class="scroller">
  <div
    bind:this={board}
    bind:clientWidth={width}
    class={["board", { tune }]}
    role="group"
    aria-label="The notes, in {manuscript.key}"
    style:height="{y(low) + MARGIN + 14}px"
    style:min-width="{total * (tune ? 38 : 70)}px"
  >
    {#each pitch.keys() as chord (chord)}
      <!-- The keyboard reaches all this through the notes themselves. -->
      <div
        class={[
          "chord",
          { bar: nth(at, chord) % barLength(phrase) < 0.01, sounding: chord === heard },
        ]}
        aria-hidden="true"
        style:left="{x(chord)}px"
        style:width="{unit * nth(widths, chord)}px"
        onclick={(event) => place(event, chord)}
      >
        {chord + 1}
      </div>
    {/each}
    <svg aria-hidden="true">
      {#each rungs as note (note)}
        <line
          class={["rung", { home: note % 12 === scale[0] }]}
          x2="100%"
          y1={y(note)}
          y2={y(note)}
        />
        {#if note % 12 === scale[0]}
          <text x="-5" y={y(note) + 4}>{tune ? "home" : noteName(manuscript, note)}</text>
        {/if}
      {/each}
      {#each pitch as notes, chord (chord)}
        {#each notes as note, voice (voice)}
          {#if note && pitch[chord - 1]?.[voice]}
            {const move = $derived(
              faults.find((f) => f.given.length && isIn(f.notes, [chord, voice])),
            )}
            <line
              class={["link", { marked: move, wrong: move?.error }]}
              x1={x(chord - 1, voice)}
              x2={x(chord, voice)}
              y1={y(height([chord - 1, voice]))}
              y2={y(height([chord, voice]))}
              style:--voice={colourOf(voice, voices.length)}
            />
          {/if}
        {/each}
      {/each}
    </svg>
    {#each pitch as notes, chord (chord)}
      {#each notes as written, voice (voice)}
        {const here: Place = $derived([chord, voice])}
        {const mine = $derived(isIn(free, here))}
        {const movable = $derived(mine && !!desk)}
        {const chosen = $derived(movable && same(here, desk?.selected))}
        {const note = $derived(written || (chosen && drag?.moved) ? height(here) : 0)}
        {const fault = $derived(faults.find((each) => isIn(each.notes, here)))}
        <svelte:element
          this={movable ? "button" : "span"}
          role={movable ? undefined : "img"}
          class={["pitch", { mine, blank: !note, fault, error: fault?.error }]}
          aria-label="{tune ? 'Note' : `${voices[voice]}, chord`} {chord + 1}: {note
            ? noteName(manuscript, note)
            : 'blank'}{fault ? `. ${fault.name}` : ''}"
          aria-current={chosen}
          tabindex={movable ? (chosen ? 0 : -1) : undefined}
          style:left="{x(chord, voice)}px"
          style:top="{y(height(here))}px"
          style:--voice={colourOf(voice, voices.length)}
          onpointerdown={(event: PointerEvent) => (movable ? grab(event, here) : sound([note]))}
          onpointermove={pull}
          onpointerup={drop}
          onpointercancel={() => (drag = undefined)}
          onkeydown={(event: KeyboardEvent) => desk && press(event, desk) && follow()}
        >
          {note ? noteName(manuscript, note, !tune) : "?"}
        </svelte:element>
      {/each}
    {/each}
  </div>
</div>

<style>
  .scroller {
    padding-left: 2.3rem;
    overflow-x: auto;
  }
  .board {
    position: relative;
    border-radius: var(--radius-small);
    background: color-mix(in oklab, var(--well) 45%, var(--card));
    user-select: none;

    > * {
      position: absolute;
    }
  }
  .chord {
    display: grid;
    place-content: end center;
    height: 100%;
    border-left: 1px solid var(--line);
    color: var(--soft);
    font-size: 0.75rem;

    &:nth-child(even) {
      background: color-mix(in oklab, var(--well) 70%, transparent);
    }
    &.bar {
      border-color: var(--line-strong);
    }
    &.sounding {
      background: color-mix(in oklab, var(--focus) 14%, transparent);
    }
  }
  svg {
    width: 100%;
    height: 100%;
    overflow: visible;
    pointer-events: none;
  }
  text {
    fill: var(--soft);
    font-size: 0.72rem;
    text-anchor: end;
  }
  .rung {
    stroke: var(--line);
    stroke-opacity: 0.6;

    &.home {
      stroke: var(--line-strong);
    }
  }
  .link {
    stroke: var(--voice);
    stroke-opacity: 0.55;
    stroke-width: 2;

    &.marked {
      stroke-dasharray: 7 4;
      stroke-opacity: 1;
    }
    &.wrong {
      stroke: var(--danger);
      stroke-width: 3.5;
    }
  }
  .pitch {
    display: grid;
    place-content: center;
    width: 2.25rem;
    height: 1.55rem;
    border: 2px solid transparent;
    border-radius: 0.3rem;
    background: color-mix(in oklab, var(--voice) 68%, var(--ink));
    color: var(--card);
    font-size: 0.78rem;
    font-weight: 700;
    translate: -50% -50%;
    transition: top 0.08s;

    .tune & {
      height: 2rem;
      font-size: 0.93rem;
    }
    &.mine {
      border-color: var(--voice);
      border-radius: 1rem;
      background: color-mix(in oklab, var(--voice) 16%, var(--card));
      color: var(--ink);
    }
    &:is(button) {
      cursor: ns-resize;
      touch-action: none;
    }
    /* A fingertip is larger than a note. */
    &:is(button)::before {
      content: "";
      position: absolute;
      inset: -7px -4px;
    }
    &.blank {
      border-style: dashed;
      background: var(--card);
      color: var(--soft);
    }
    &[aria-current="true"] {
      z-index: 1;
      outline: 3px solid var(--focus);
      outline-offset: 1px;
    }
    &.fault::after {
      content: "i";
      position: absolute;
      inset: -0.75rem -0.6rem auto auto;
      width: 1.05rem;
      border-radius: 50%;
      background: var(--soft);
      color: var(--card);
      font-size: 0.72rem;
      line-height: 1.05rem;
      text-align: center;
    }
    &.error {
      box-shadow: 0 0 0 6px color-mix(in oklab, var(--danger) 35%, transparent);
    }
    &.error::after {
      content: "!";
      background: var(--danger);
    }
  }
</style>
