<!-- One topic: its claim and verdict, which open to show the evidence. -->
<script lang="ts">
  import { answer } from "../../api/answer.svelte";
  import { api } from "../../api/client";
  import type { Excerpt, Finding } from "../../api/types";
  import Answered from "../../ui/Answered.svelte";
  import DrawnAs from "./DrawnAs.svelte";
  import ExcerptGrid from "./ExcerptGrid.svelte";
  import { ruleLink } from "./links";

  let { finding }: { finding: Finding } = $props();
  const { topic, verdict, measure, pointer, taught_by } = $derived(finding);
  let open = $state(false);

  const ICONS = { discovered: "wand", confirmed: "check", "not recovered": "x" };
  const examples = answer<Excerpt[]>()(
    () => (open && finding.examples.length ? { number: topic.number } : undefined),
    (path) => api.GET("/api/curriculum/{number}/examples", { params: { path } }),
  );
</script>

<details bind:open>
  <summary>
    <span class="soft">{topic.number}</span>
    <span><b>{topic.name}</b> <span class="soft claim">{topic.claim}</span></span>
    <span class={["verdict", { failed: verdict === "not recovered" }]}>
      <span class="icon {ICONS[verdict]}"></span>{verdict}
    </span>
    <span class="icon down"></span>
  </summary>
  {#if open}
    <div class="stack evidence">
      <p>{finding.evidence} {finding.reason}</p>
      <dl>
        {#each [["Seen", measure.observed.toLocaleString("en")], ["By chance", Math.round(measure.expected).toLocaleString("en")], ["Ratio", measure.lift.toFixed(2)], ["99.9% range", `${measure.low.toFixed(2)}–${measure.high.toFixed(2)}`], ["The paper", topic.in_paper ? "recovered it" : "missed it"]] as [name, value] (name)}
          <div>
            <dt class="eyebrow">{name}</dt>
            <dd>{value}</dd>
          </div>
        {/each}
      </dl>
      <p class="soft">The test, on the {topic.source}: {finding.definition} {topic.caveat}</p>
      <div class="row spread">
        <span class="row">
          {#if pointer}
            <a class="button" href={ruleLink("chorales", pointer.rule, pointer)}>Open its rule</a>
          {/if}
          {#if taught_by && taught_by !== pointer?.rule}
            <a class="button" href={ruleLink("chorales", taught_by)}>
              The rule that the learner chose
            </a>
          {/if}
        </span>
        {#if finding.examples.length}<DrawnAs />{/if}
      </div>
      {#if finding.examples.length}
        <h3>{topic.more ? "Examples" : "Exceptions"}</h3>
        <Answered answer={examples}>
          {#snippet children(items)}<ExcerptGrid {items} />{/snippet}
        </Answered>
      {/if}
    </div>
  {/if}
</details>

<style>
  details {
    border-top: 1px solid var(--line);
  }
  summary {
    display: grid;
    grid-template-columns: 1.5rem 1fr auto auto;
    align-items: center;
    gap: var(--s3);
    padding: var(--s3) 0;
    font-variant-numeric: tabular-nums;
  }
  .claim {
    display: block;
    font-size: 0.93rem;
  }
  [open] .down {
    rotate: 180deg;
  }
  .verdict {
    display: flex;
    align-items: center;
    gap: var(--s1);
    padding: var(--s1) var(--s3);
    border-radius: 1rem;
    background: color-mix(in oklab, currentColor 9%, var(--card));
    color: var(--good);
    font-size: var(--small);
    font-weight: 600;

    &.failed {
      color: var(--soft);
    }
    @media (width < 40rem) {
      grid-area: 2 / 2;
      justify-self: start;
    }
  }
  .evidence {
    padding: 0 0 var(--s5) clamp(0rem, 3vw, 2.25rem);
  }
  p {
    max-width: 52rem;
  }
  p.soft {
    font-size: 0.93rem;
  }
  dl {
    display: flex;
    flex-wrap: wrap;
    gap: var(--s2) var(--s6);
  }
  dd {
    font-weight: 600;
  }
</style>
