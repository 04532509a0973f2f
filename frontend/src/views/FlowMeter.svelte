<!-- The flow score in words, as a number, and against mismatched and real songs. -->
<script lang="ts">
  import type { Flow } from "../api/types";
  import Dialog from "../ui/Dialog.svelte";
  import { percent, signed } from "../words";

  let { flow, firstBar }: { flow: Flow; firstBar: number } = $props();
  let explaining = $state(false);

  function place(value: number): string {
    const { low, high } = flow.landmarks;
    return `${100 * Math.min(1, Math.max(0, (value - low) / (high - low)))}%`;
  }
</script>

<section class="flow" aria-label="Flow score">
  <div class="verdict" aria-live="polite">
    <span class="eyebrow">Flow</span>
    <strong>{flow.words}</strong>
    {#if !flow.reason}<data value={flow.total}>{signed(flow.total)}</data>{/if}
  </div>
  {#if flow.reason}
    <p class="soft">{flow.reason}</p>
  {:else}
    <div class="meter" aria-hidden="true">
      <div class="fill" style:width={place(flow.total)}></div>
      <span class="mark below" style:left={place(flow.landmarks.mismatched)}>
        <i>Mismatched</i>
      </span>
      <span class="mark" style:left={place(flow.landmarks.true)}><i>Real songs</i></span>
      <span class="knob" style:left={place(flow.total)}></span>
    </div>
  {/if}
  <button class="button quiet round" aria-label="What is flow?" onclick={() => (explaining = true)}>
    <span class="icon info"></span>
  </button>
</section>

{#if explaining}
  <Dialog title="What is flow?" onclose={() => (explaining = false)}>
    <p>
      When two parts belong together, hearing one helps you guess what the other will do. Flow
      measures that help, between the tune and its backing. It says how closely they work together,
      <em>not</em> whether the music is good.
    </p>
    {#if !flow.reason}
      <p>
        This mix scores <strong>{signed(flow.total)}</strong>. That beats
        <strong>{percent(flow.above_true)}</strong> of tunes with their real backing, and
        <strong>{percent(flow.above_mismatched)}</strong> of tunes with a backing from somewhere else.
      </p>
      <table>
        <caption class="soft">A bit is one yes-or-no guess saved.</caption>
        <tbody>
          <tr>
            <th scope="row">The tune gives away the backing</th>
            <td>{signed(flow.lead_to_rest)} bits a beat</td>
          </tr>
          <tr>
            <th scope="row">The backing gives away the tune</th>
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
                <th scope="row">{firstBar + i ? `Bar ${firstBar + i}` : "Pickup"}</th>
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
    align-items: center;
    justify-content: end;
    gap: var(--s1) var(--s4);
    min-height: 3.25rem;
  }
  .verdict {
    display: grid;
    grid-template-columns: auto auto;
    align-items: baseline;
    column-gap: var(--s2);
    line-height: 1.25;
  }
  .eyebrow {
    grid-column: 1 / -1;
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
  .meter {
    position: relative;
    flex: 1 1 7rem;
    min-width: 7rem;
    max-width: 17rem;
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
