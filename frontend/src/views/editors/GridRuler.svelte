<!-- The bars and chords above a grid. A tap on it moves the cursor and the playhead. -->
<script lang="ts">
  import type { Editor } from "./editor.svelte";
  import type { Layout } from "./layout.svelte";
  import { floor } from "./notes";
  import { range } from "./pitches";

  interface Props {
    editor: Editor;
    layout: Layout;
    onseek: (time: number) => void;
  }

  let { editor, layout, onseek }: Props = $props();

  const { song, start, end } = $derived(editor.part);
  const { quarter } = $derived(layout);
  const chords = $derived(song.chords.filter((chord) => chord.end > start && chord.start < end));
</script>

<div
  class="ruler"
  aria-hidden="true"
  onclick={(event) => onseek(floor(layout.under(event)[0], editor.beat))}
>
  {#each range(0, editor.bars - 1) as bar (bar)}
    <span class="number" style:left="{bar * editor.bar * quarter}px">{bar + 1}</span>
  {/each}
  {#each chords as chord (chord.start)}
    <b style:left="{Math.max(0, chord.start - start) * quarter}px">{chord.symbol}</b>
  {/each}
  <span class="marker" style:left="{editor.cursor[0] * quarter}px"></span>
</div>

<style>
  .ruler {
    position: sticky;
    z-index: 2;
    top: 0;
    background: var(--card);
    overflow: hidden;
    border-bottom: 1px solid var(--line-strong);
    font-size: 0.8rem;
    line-height: 30px;
    cursor: pointer;

    > * {
      position: absolute;
    }
    .number {
      padding-left: 5px;
      border-left: 1px solid var(--line-strong);
      color: var(--soft);
    }
    b {
      margin-left: 1.5rem;
      color: color-mix(in oklab, var(--harmony) 60%, var(--ink));
    }
    .marker {
      bottom: 0;
      width: var(--step);
      border-bottom: 3px solid var(--ink);
    }
  }
</style>
