<!-- Where a flow score stands against mismatched and real songs, with its range if it has one. -->
<script lang="ts">
  import type { Landmarks } from "../api/types";

  interface Props {
    landmarks: Landmarks;
    total: number;
    range?: [number, number];
    labelled?: boolean;
  }
  let { landmarks, total, range, labelled = false }: Props = $props();

  function place(value: number): number {
    const { low, high } = landmarks;
    return 100 * Math.min(1, Math.max(0, (value - low) / (high - low)));
  }
</script>

<div class="meter" aria-hidden="true">
  {#if range}
    <div class="range" style:left="{place(range[0])}%" style:right="{100 - place(range[1])}%"></div>
  {:else}
    <div class="fill" style:width="{place(total)}%"></div>
  {/if}
  <span class={["mark", { below: !range }]} style:left="{place(landmarks.mismatched)}%">
    {#if labelled}<i>Mismatched</i>{/if}
  </span>
  <span class="mark" style:left="{place(landmarks.true)}%">
    {#if labelled}<i>Real songs</i>{/if}
  </span>
  <span class="knob" style:left="{place(total)}%"></span>
</div>

<style>
  .meter {
    position: relative;
    height: 8px;
    border-radius: 4px;
    background: var(--line);
  }
  .fill {
    height: 100%;
    border-radius: inherit;
    background: linear-gradient(
      90deg,
      color-mix(in oklab, var(--flow) 25%, var(--line)),
      var(--flow)
    );
    transition: width var(--ease);
  }
  .mark {
    position: absolute;
    top: -4px;
    width: 1.5px;
    height: 16px;
    background: var(--soft);
  }
  i {
    position: absolute;
    bottom: 100%;
    translate: -50%;
    color: var(--soft);
    font-size: 11px;
    font-style: normal;
    white-space: nowrap;
  }
  .below i {
    top: 100%;
  }
  .range {
    position: absolute;
    top: 0;
    height: 100%;
    border-radius: inherit;
    background: color-mix(in oklab, var(--flow) 45%, var(--line));
  }
  .knob {
    position: absolute;
    top: 50%;
    width: 18px;
    height: 18px;
    translate: -50% -50%;
    border: 4px solid var(--flow);
    border-radius: 50%;
    background: var(--card);
    transition: left var(--ease);
  }
</style>
