<!-- A row for each drum and a cell for each step. Hits that were played in show where they fell. -->
<script lang="ts">
  import { untrack } from "svelte";

  import Choices from "../../ui/Choices.svelte";
  import type { Cell, Editor } from "./editor.svelte";
  import Grid from "./Grid.svelte";
  import { Layout } from "./layout.svelte";
  import { idOf, type Note, repeated, type Strength, strengthOf, STRENGTHS } from "./notes";
  import { drumColour, range } from "./pitches";
  import Timing from "./Timing.svelte";

  interface Props {
    editor: Editor;
    /** While recording, what has been played and is not written yet. */
    played?: Note[];
  }

  let { editor, played }: Props = $props();

  const layout = untrack(() => new Layout(editor));

  let strength = $state<Strength>("normal");
  /** A mouse paints along a row. A finger only taps, so that it can still scroll. */
  let stroke = $state.raw<{ from: Cell; to: number; erasing: boolean; mouse: boolean }>();

  const { readonly } = $derived(editor.part);
  const { quarter } = $derived(layout);
  const bar = $derived(Math.floor(editor.cursor[0] / editor.bar));
  const pattern = $derived(repeated(editor.notes, bar * editor.bar, editor.bar, editor.length));
  const outcome = $derived.by(() => {
    if (!stroke) return { old: [], fresh: [] };
    const { from, to, erasing } = stroke;
    const ends = [from[0], to].map((time) => Math.round(time / editor.step));
    const times = range(Math.min(...ends), Math.max(...ends)).map((step) => step * editor.step);
    const there = times.map((time) => editor.noteAt([time, from[1]]));
    const fresh = times.map((time, i): Note => {
      const [onset, duration] = there[i] ?? [time, Math.min(editor.step, 1 / 4)];
      return [onset, duration, from[1], STRENGTHS[strength]];
    });
    return { old: there.filter((note) => note !== undefined), fresh: erasing ? [] : fresh };
  });
  const shown = $derived(stroke?.mouse ? outcome : { old: [] as Note[], fresh: [] });

  function begin(event: PointerEvent) {
    if (event.button || readonly) return;
    const from = layout.cellUnder(event);
    const there = editor.noteAt(from);
    const erasing = !!there && (strength === "normal" || strength === strengthOf(there[3]));
    stroke = { from, to: from[0], erasing, mouse: event.pointerType === "mouse" };
    layout.surface?.setPointerCapture(event.pointerId);
    editor.sound(shown.fresh);
  }

  function paint(event: PointerEvent) {
    if (stroke?.mouse) stroke = { ...stroke, to: layout.cellUnder(event)[0] };
  }

  function end() {
    if (!stroke) return;
    const { old, fresh } = outcome;
    if (!stroke.mouse) editor.sound(fresh);
    editor.cursor = stroke.from;
    editor.write(old, fresh, stroke.erasing ? "Removed" : "Added");
    stroke = undefined;
  }
</script>

{#snippet hit(note: Note, passing: boolean)}
  {const [onset, , pitch, velocity] = $derived(note)}
  <div
    class="hit {strengthOf(velocity)}"
    data-note={passing ? undefined : idOf(note)}
    style:left="{onset * quarter}px"
    style:top="{layout.top(pitch)}px"
    style:--colour={drumColour(pitch)}
  ></div>
{/snippet}

{#if !readonly}
  <div class="row">
    <Choices
      label="Strength of new hits"
      options={{ soft: "Soft", normal: "Normal", accent: "Accent" }}
      bind:value={strength}
    />
    <button
      class="button"
      title="Make every bar of the section like this one"
      disabled={!pattern.length || editor.bars < 2}
      onclick={() => editor.write(editor.notes, pattern, "Filled the section with")}
    >
      <span class="icon copy-plus"></span>Repeat bar {bar + 1}
    </button>
    <Timing {editor} />
  </div>
{/if}
<Grid
  {editor}
  {layout}
  follow={played !== undefined}
  onpointerdown={begin}
  onpointermove={paint}
  onpointerup={end}
  onpointercancel={() => (stroke = undefined)}
>
  {#each layout.near(editor.notes).filter((note) => !shown.old.includes(note)) as note (idOf(note))}
    {@render hit(note, false)}
  {/each}
  {#each [...shown.fresh, ...(played ?? [])] as note, i (i)}
    {@render hit(note, true)}
  {/each}
</Grid>

<style>
  .hit {
    position: absolute;
    width: calc(var(--step) - 3px);
    height: calc(var(--row) - 5px);
    margin: 2px;
    border-radius: 5px;
    background: var(--colour);
    pointer-events: none;
  }
  .soft {
    opacity: 0.7;
    scale: 0.6;
  }
  .accent::after {
    content: ">";
    display: block;
    color: var(--card);
    font-weight: 900;
    line-height: calc(var(--row) - 7px);
    text-align: center;
  }
</style>
