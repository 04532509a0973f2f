<!-- The flow score in words, as a number, and against mismatched and real songs. -->
<script lang="ts">
  import type { Flow } from "../api/types";
  import Dialog from "../ui/Dialog.svelte";
  import { barName, percent, signed } from "../words";
  import FlowScale from "./FlowScale.svelte";
  import Moved from "./Moved.svelte";

  interface Props {
    flow: Flow;
    firstBar: number;
    /** How far the latest change moved it. */
    moved?: number | null;
    sides?: [string, string];
  }
  let { flow, firstBar, moved, sides = ["the tune", "the backing"] }: Props = $props();
  let explaining = $state(false);
</script>

<section class="flow" aria-label="Flow score">
  <div class="verdict" aria-live="polite">
    <span class="eyebrow">
      Flow score{#if !flow.reason}<small> · {signed(flow.bits_per_beat)} bits a beat</small>{/if}
      <Moved by={moved} />
    </span>
    <strong>{flow.words}</strong>
    {#if !flow.reason}<data value={flow.total}>{signed(flow.total)}</data>{/if}
  </div>
  {#if flow.reason}
    <p class="soft">{flow.reason}</p>
  {:else}
    <div class="scale"><FlowScale landmarks={flow.landmarks} total={flow.total} labelled /></div>
  {/if}
  <button class="button quiet round" aria-label="What is flow?" onclick={() => (explaining = true)}>
    <span class="icon info"></span>
  </button>
</section>

{#if explaining}
  <Dialog title="What is flow?" onclose={() => (explaining = false)}>
    <p>
      When two parts belong together, hearing one helps you guess what the other will do. Flow
      measures that help, between {sides[0]} and {sides[1]}. It says how closely they work together,
      <em>not</em> whether the music is good.
    </p>
    {#if !flow.reason}
      <p>
        This pair scores <strong>{signed(flow.total)}</strong>. That beats
        <strong>{percent(flow.above_true)}</strong> of tunes with their real backing, and
        <strong>{percent(flow.above_mismatched)}</strong> of tunes with a backing from somewhere else.
      </p>
      <table>
        <caption class="soft">
          A bit is one yes-or-no guess saved. The flow score blends these bits with a model’s
          judgement of whether the parts were written together.
        </caption>
        <tbody>
          <tr>
            <th scope="row">What {sides[0]} gives away of {sides[1]}</th>
            <td>{signed(flow.lead_to_rest)} bits a beat</td>
          </tr>
          <tr>
            <th scope="row">What {sides[1]} gives away of {sides[0]}</th>
            <td>{signed(flow.rest_to_lead)} bits a beat</td>
          </tr>
        </tbody>
      </table>
      <details>
        <summary>The score of each bar</summary>
        <table>
          <tbody>
            {#each flow.bars as value, i (i)}
              <tr>
                <th scope="row">{barName(firstBar + i)}</th>
                <td>{signed(value)}</td>
              </tr>
            {/each}
          </tbody>
        </table>
      </details>
    {/if}
  </Dialog>
{/if}

<style>
  .flow {
    display: flex;
    flex: 1 1 26rem;
    flex-wrap: wrap;
    align-items: center;
    justify-content: end;
    gap: var(--s1) var(--s4);
    min-height: 3.25rem;
    @media (width < 56rem) {
      justify-content: start;
    }
  }
  .verdict {
    display: grid;
    justify-content: start;
    grid-template-columns: auto 1fr;
    align-items: baseline;
    column-gap: var(--s2);
    line-height: 1.25;
  }
  .eyebrow {
    grid-column: 1 / -1;
  }
  small {
    margin-left: 0.3em;
    font-size: inherit;
    font-weight: 500;
    letter-spacing: 0;
    text-transform: none;
  }
  strong {
    font-family: var(--display);
    font-size: 1.15rem;
    font-weight: 600;
  }
  data {
    color: var(--soft);
    font-variant-numeric: tabular-nums;
    font-weight: 600;
  }
  p {
    max-width: 20rem;
    font-size: var(--small);
    line-height: 1.3;
  }
  .scale {
    flex: 1 1 7rem;
    min-width: 7rem;
    max-width: 17rem;
    margin-block: var(--s4);
  }
</style>
