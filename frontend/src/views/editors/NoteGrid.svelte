<!-- A piano roll to write in, over a faint picture of the other parts. -->
<script lang="ts">
  import { untrack } from "svelte";

  import Choices from "../../ui/Choices.svelte";
  import { notesPath } from "../geometry";
  import { Dragging } from "./dragging.svelte";
  import type { Editor } from "./editor.svelte";
  import Grid from "./Grid.svelte";
  import { Layout } from "./layout.svelte";
  import { idOf, idsOf, type Note } from "./notes";
  import NoteTools from "./NoteTools.svelte";
  import { noteName } from "./pitches";
  import Timing from "./Timing.svelte";

  interface Props {
    editor: Editor;
    /** While recording, what has been played and is not written yet. */
    played?: Note[];
  }

  let { editor, played }: Props = $props();

  const layout = untrack(() => new Layout(editor));
  const dragging = untrack(() => new Dragging(editor, layout));

  const { song, start, end, key, readonly } = $derived(editor.part);
  const { quarter, row } = $derived(layout);
  const { drag, outcome } = $derived(dragging);
  const shown = $derived(layout.near(editor.notes));
  const lifted = $derived(idsOf(outcome.old));

  const others = $derived.by(() => {
    const own = idsOf(shown);
    const notes = song.parts
      .flatMap(({ drums, notes }) => (drums ? [] : notes))
      .filter(([onset, duration]) => onset < end && onset + duration > start)
      .map(([onset, ...rest]): Note => [onset - start, ...rest]);
    const theirs = layout.near(notes).filter((note) => !own.has(idOf(note)));
    return notesPath(theirs, { x: (time) => time * quarter, y: middle, thickness: 5 });
  });

  /** A pitch with no row lies on the line between its neighbours. */
  function middle(pitch: number): number {
    const below = editor.rows.findIndex((other) => other <= pitch);
    return (below + (editor.rows[below] === pitch ? 0.5 : 0)) * row;
  }

  function grab(event: PointerEvent) {
    const target = event.target as HTMLElement;
    const id = target.closest<HTMLElement>("[data-note]")?.dataset.note;
    const note = editor.notes.find((note) => idOf(note) === id);
    dragging.begin(event, note, target.matches(".handle"));
  }
</script>

{#snippet block(note: Note, look: { selected?: boolean; lifted?: boolean; passing?: boolean })}
  {const [onset, duration, pitch, velocity] = $derived(note)}
  <div
    class={["note", look]}
    data-note={look.passing ? undefined : idOf(note)}
    style:left="{onset * quarter}px"
    style:top="{middle(pitch) - row / 2}px"
    style:width="{Math.max(duration * quarter, 8)}px"
    style:--loudness={velocity / 127}
  >
    <span>{duration * quarter > 22 ? noteName(pitch, key) : ""}</span>
    {#if !readonly}<span class="handle"></span>{/if}
  </div>
{/snippet}

<div class="row">
  {#if !readonly}
    <Choices label="Tool" options={{ draw: "Draw", select: "Select" }} bind:value={dragging.tool} />
  {/if}
  <label class="row">
    <input type="checkbox" bind:checked={editor.scaleOnly} />
    Only the notes of {noteName(key.tonic, key)}
    {key.mode}
  </label>
  {#if !readonly}<Timing {editor} />{/if}
</div>
<Grid
  {editor}
  {layout}
  follow={played !== undefined}
  onpointerdown={grab}
  onpointermove={(event) => dragging.follow(event)}
  onpointerup={(event) => dragging.end(event)}
  onpointercancel={() => dragging.cancel()}
>
  <svg><path d={others} /></svg>
  {#if dragging.tool === "select" && !readonly}<div class="sheet"></div>{/if}
  {#each shown as note (idOf(note))}
    {@render block(note, { selected: editor.isSelected(note), lifted: lifted.has(idOf(note)) })}
  {/each}
  {#each [...outcome.fresh, ...(played ?? [])] as note, i (i)}
    {@render block(note, { selected: !played, passing: true })}
  {/each}
  {#if drag?.kind === "box" && drag.moved}
    {const { from, to } = $derived(drag)}
    <div
      class="box"
      style:left="{Math.min(from[0], to[0]) * quarter}px"
      style:top="{layout.top(Math.max(from[1], to[1]))}px"
      style:width="{Math.abs(to[0] - from[0]) * quarter}px"
      style:height="{Math.abs(layout.top(to[1]) - layout.top(from[1])) + row}px"
    ></div>
  {/if}
</Grid>
{#if !readonly}<NoteTools {editor} />{/if}

<style>
  label {
    min-height: 2.5rem;
    font-size: 0.93rem;
  }
  svg,
  .note,
  .box {
    position: absolute;
  }
  svg {
    inset: 0;
    width: 100%;
    height: 100%;
    stroke: var(--soft);
    stroke-width: 5;
    stroke-linecap: round;
    opacity: 0.25;
    pointer-events: none;
  }
  .note {
    height: var(--row);
    padding-left: 4px;
    border: 1px solid var(--card);
    border-radius: 6px;
    /* Loudness is the length of the line along its foot, as well as its depth of colour. */
    background:
      linear-gradient(var(--kind-text), var(--kind-text)) 0 100% / calc(var(--loudness) * 100%) 3px
        no-repeat,
      color-mix(in oklab, var(--kind) calc(20% + var(--loudness) * 55%), var(--card));
    font-size: 0.72rem;
    font-weight: 700;
    line-height: calc(var(--row) - 4px);
    cursor: grab;
    touch-action: none;
  }
  .selected {
    z-index: 1;
    border-color: var(--ink);
    box-shadow: 0 0 0 1px var(--ink);
  }
  .lifted {
    opacity: 0.25;
  }
  .passing {
    pointer-events: none;
  }
  .handle {
    position: absolute;
    inset: 0 0 0 auto;
    width: min(8px, 40%);
    cursor: ew-resize;
  }
  @media (any-pointer: coarse) {
    .selected .handle {
      right: -30px;
      width: 36px;
      background: radial-gradient(circle at 16px, var(--ink) 6px, transparent 7px);
    }
  }
  /* Over the grid, it makes a finger draw a box where it would have scrolled. */
  .sheet {
    position: absolute;
    inset: 0;
    cursor: crosshair;
    touch-action: none;
  }
  .box {
    border: 1px dashed var(--focus);
    background: color-mix(in oklab, var(--focus) 12%, transparent);
  }
</style>
