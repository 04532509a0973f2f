<!-- The whole section in small, for a grid too wide to show it. Touching it scrolls there. -->
<script lang="ts">
  import { notesPath } from "../geometry";
  import type { Editor } from "./editor.svelte";
  import { range } from "./pitches";

  interface Props {
    editor: Editor;
    /** The stretch in view, and the playhead, in quarter notes. */
    from: number;
    to: number;
    playhead?: number;
    ongo: (time: number) => void;
  }

  let { editor, from, to, playhead, ongo }: Props = $props();

  const HEIGHT = 36;

  let width = $state(0);

  const x = $derived((time: number) => (time / editor.length) * width);
  const path = $derived.by(() => {
    const used = editor.rows.filter((row) => editor.notes.some(([, , pitch]) => pitch === row));
    const y = (pitch: number) => 13 + ((used.indexOf(pitch) + 0.5) / used.length) * (HEIGHT - 16);
    return notesPath(editor.notes, { x, y, thickness: 3 });
  });

  function go(event: PointerEvent) {
    if (event.buttons === 1) ongo((event.offsetX / width) * editor.length);
  }
</script>

<div bind:clientWidth={width} aria-hidden="true" onpointerdown={go} onpointermove={go}>
  <svg width="100%" height={HEIGHT}>
    <rect x={x(from) + 1} y="1" width={Math.max(0, x(to - from) - 2)} height={HEIGHT - 2} rx="6" />
    {#each range(0, editor.bars - 1) as bar (bar)}
      {#if x(editor.bar) > 20 || bar % 4 === 0}
        <text x={x(bar * editor.bar) + 4} y="12">{bar + 1}</text>
      {/if}
    {/each}
    <path d={path} />
  </svg>
  {#if playhead !== undefined}<span style:translate="{x(playhead)}px"></span>{/if}
</div>

<style>
  div {
    position: relative;
    border-radius: 7px;
    background: var(--well);
    cursor: pointer;
    touch-action: pan-y;
    -webkit-user-select: none;
    user-select: none;
  }
  svg {
    display: block;
    pointer-events: none;
  }
  rect {
    fill: var(--card);
    stroke: var(--line-strong);
  }
  text {
    fill: var(--soft);
    font-size: 10px;
  }
  path {
    stroke: var(--kind);
    stroke-width: 3;
    stroke-linecap: round;
  }
  span {
    position: absolute;
    inset: 0 auto 0 0;
    width: 1px;
    background: var(--ink);
    pointer-events: none;
    will-change: transform;
  }
</style>
