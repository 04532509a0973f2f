<!-- The patterns that each memory held after one note, as small bar charts. -->
<script lang="ts">
  import { count } from "../../words";
  import { colour, title } from "./components";
  import type { Explained, Step } from "./types";

  let { tune, step }: { tune: Explained; step: Step } = $props();

  const HOLDS: Record<string, string> = {
    pitch: "of notes that go together",
    interval: "of steps and leaps",
    creative: "against which surprise is measured",
  };

  const bars = (weights: number[]) =>
    weights.map((weight, i) => (weight ? `M${i + 0.5} 100v${-weight}` : "")).join("");

  function strongest(weights: number[], labels: string[]): string {
    const order = [...weights.entries()].sort(([, a], [, b]) => b - a).slice(0, 4);
    return order.flatMap(([i, weight]) => (weight ? [labels[i]] : [])).join(", ");
  }
</script>

<section class="card stack" aria-label="Memory">
  <h2>What it remembers</h2>
  {#each tune.memories as { name, labels, patterns } (name)}
    {const known = $derived(step.nodes[name] ?? 0)}
    <div style:--kind={colour(name)}>
      <p>
        <b>{title(name)}:</b>
        <data value={known}>{count(known, "pattern")}</data>
        <span class="soft">{HOLDS[name]}</span>
      </p>
      <div class="patterns" aria-hidden="true">
        {#each patterns as weights, node (node)}
          <svg
            class={{ later: node >= known, active: name === "creative" && node === step.node }}
            viewBox="0 0 {weights.length} 100"
            preserveAspectRatio="none"
          >
            <title>{strongest(weights, labels)}</title>
            <path d={bars(weights)} />
          </svg>
        {/each}
      </div>
    </div>
  {/each}
  <small class="soft">
    Each tile is a pattern, with a bar for each note or move in it. One is added whenever nothing
    known is close enough. The ringed one took in this note. Press play to watch them grow.
  </small>
</section>

<style>
  p {
    margin-bottom: var(--s1);
    font-size: 0.93rem;
  }
  .patterns {
    display: flex;
    flex-wrap: wrap;
    gap: var(--s1);
  }
  svg {
    width: 3.4rem;
    height: 2.5rem;
    padding: 4px;
    border-radius: 6px;
    background: color-mix(in oklab, var(--kind) 14%, var(--card));
    stroke: var(--kind);
    stroke-width: 0.75;
    transition:
      background var(--ease),
      stroke var(--ease);
  }
  .patterns:has(svg:nth-child(19)) svg {
    width: 1.9rem;
    height: 1.4rem;
    padding: 2px;
  }
  .later {
    outline: 1px dashed var(--line);
    outline-offset: -1px;
    background: transparent;
    stroke: transparent;
  }
  .active {
    outline: 2px solid var(--ink);
  }
</style>
