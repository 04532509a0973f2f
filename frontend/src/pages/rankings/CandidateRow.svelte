<!-- One accompaniment: its place and score, what was noticed about it, and on request the rest. -->
<script lang="ts">
  import type { LiveRanking } from "../../api/rankings.svelte";
  import type { Row } from "../../api/types";
  import { attempt } from "../../ui/toasts.svelte";
  import FlowScale from "../../views/FlowScale.svelte";
  import Listen from "../../views/Listen.svelte";
  import { signed } from "../../words";
  import CandidateDetail from "./CandidateDetail.svelte";
  import Corrections from "./Corrections.svelte";

  interface Props {
    ranking: LiveRanking;
    row: Row;
    /** The top row labels the scale for all. */
    top: boolean;
    open: boolean;
    ontoggle: () => void;
  }
  let { ranking, row, top, open, ontoggle }: Props = $props();
  const { score } = $derived(row);
  const audible = $derived(row.state === "scored" || row.version > 0);
  const status = $derived(row.problem || (row.state === "waiting" ? "Scoring…" : "Not scored"));
</script>

<div class="line" role="group" aria-label={row.name}>
  <span class="place">
    {#if row.state === "waiting"}<span class="icon spinner soft"></span>
    {:else if row.problem}<span class="icon alert problem"></span>
    {:else}{score?.place ?? "–"}{/if}
  </span>
  <span>
    {#if audible}
      <Listen what="{row.name} with the melody" load={async () => (await ranking.pair(row)).song} />
    {/if}
  </span>
  <div class="name">
    <h3 class="clip" title={row.name}>{row.name}</h3>
    {#if score?.place}
      <p class="soft">
        {score.flow.words}{#if score.close_to_next}<span class="close">
            Too close to call with no. {score.place + 1}
          </span>{/if}
      </p>
    {:else if score}
      <p class="soft">{score.flow.words}. {score.flow.reason}</p>
    {:else}
      <p class={row.problem ? "problem" : "soft"}>{status}</p>
    {/if}
  </div>
  {#if score?.place}
    <div class="scale">
      <FlowScale
        landmarks={ranking.view.landmarks}
        total={score.flow.total}
        range={[score.low, score.high]}
        labelled={top}
      />
    </div>
    <p class="number">
      <data value={score.flow.total}>{signed(score.flow.total)}</data>
      <small class="soft">{signed(score.flow.bits_per_beat)} bits a beat</small>
    </p>
  {/if}
  <span class="buttons">
    {#if audible}
      <button
        class="button quiet round"
        aria-label="Details of {row.name}"
        aria-expanded={open}
        onclick={ontoggle}
      >
        <span class="icon down"></span>
      </button>
    {:else if ranking.view.mine && row.state !== "waiting"}
      <button
        class="button quiet round"
        aria-label="Remove {row.name}"
        onclick={() => attempt(() => ranking.remove(row))}
      >
        <span class="icon x"></span>
      </button>
    {/if}
  </span>
  <Corrections {ranking} {row} />
</div>
{#if open}<CandidateDetail {ranking} {row} />{/if}

<style>
  .line {
    display: grid;
    grid-template-columns: 1.9rem 2.5rem minmax(0, 1fr) minmax(0, 19rem) 6.6rem 2.5rem;
    align-items: center;
    gap: var(--s2) var(--s3);
    padding: var(--s3) 0;
  }
  .place {
    display: grid;
    justify-content: center;
    font: 600 1.25rem var(--display);
  }
  .name:not(:has(+ .scale)) {
    grid-column: 3 / -2;
  }
  .name p {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    column-gap: var(--s2);
    font-size: 0.9rem;
  }
  .close {
    padding: 0 var(--s2);
    border-radius: 1rem;
    background: var(--well);
    font-size: 0.78rem;
  }
  .problem {
    color: var(--danger);
  }
  .scale {
    padding: 0 var(--s2);
  }
  .number {
    display: grid;
    font-variant-numeric: tabular-nums;
    line-height: 1.25;
    text-align: right;
  }
  data {
    font-size: 1.15rem;
    font-weight: 700;
  }
  small {
    font-size: 0.75rem;
  }
  [aria-expanded="true"] {
    rotate: 180deg;
  }
  @media (width < 48rem) {
    .line {
      grid-template-columns: 1.5rem 2.5rem minmax(0, 1fr) 3.6rem 2.5rem;
      column-gap: var(--s2);
    }
    .line .name {
      grid-column: 3 / -2;
    }
    .buttons {
      grid-area: 1 / -2;
    }
    .scale {
      grid-column: 1 / 4;
    }
    .number {
      grid-column: 4 / -1;
    }
  }
</style>
