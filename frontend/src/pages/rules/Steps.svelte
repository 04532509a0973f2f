<!-- A trace's rules, each with how much it explains. -->
<script lang="ts">
  import type { Step } from "../../api/types";
  import { count } from "../../words";

  interface Props {
    steps: Step[];
    chosen?: string;
    onchoose: (id: string) => void;
  }
  let { steps, chosen, onchoose }: Props = $props();
  const most = $derived(Math.max(1e-9, ...steps.map(({ explains }) => explains)));
</script>

<p class="eyebrow row spread">
  <span>{count(steps.length, "rule")}, as taught</span><span>Bits explained</span>
</p>
<ol aria-label="Rules, as taught">
  {#each steps as { id, title, sentence, explains, faint }, i (id)}
    <li>
      <button title={sentence} aria-current={id === chosen} onclick={() => onchoose(id)}>
        <span class="soft">{i + 1}</span>
        <span>
          {title}{#if faint}<small class="soft"> (may be chance)</small>{/if}
        </span>
        <span class="soft">{explains.toFixed(2)}<span class="unseen"> bits</span></span>
        <span class="bar" style:width="{(100 * Math.max(explains, 0)) / most}%"></span>
      </button>
    </li>
  {/each}
</ol>
<small class="soft">
  Each bit that a rule explains halves the number of chords that the student would think of writing.
</small>

<style>
  ol {
    margin: calc(-1 * var(--s3)) calc(-1 * var(--s2)) 0;

    @media (width < 56rem) {
      max-height: 18rem;
      padding-bottom: var(--s5);
      mask: linear-gradient(#000 80%, transparent); /* it fades, to show that there is more */
      overflow-y: auto;
    }
  }
  button {
    position: relative;
    display: grid;
    grid-template-columns: 1.3rem 1fr auto;
    gap: 3px var(--s2);
    width: 100%;
    padding: var(--s2);
    border-radius: var(--radius-small);
    font-size: 0.93rem;
    line-height: 1.25;

    &:is(:hover, [aria-current="true"]) {
      background: var(--well);
    }
    &[aria-current="true"] {
      font-weight: 700;
    }
  }
  span.soft {
    font-size: var(--small);
    font-variant-numeric: tabular-nums;
    text-align: right;
  }
  .bar {
    grid-column: 2 / 4;
    min-width: 4px;
    height: 4px;
    border-radius: 2px;
    background: var(--texture);
  }
</style>
