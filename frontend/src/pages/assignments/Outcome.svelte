<!-- What has come of a pupil's work so far: its receipts, and in time its grade. -->
<script lang="ts">
  import { count } from "../../words";
  import Receipts from "./Receipts.svelte";
  import Tag from "./Tag.svelte";
  import type { Paper } from "./types";

  let { paper, zone }: { paper: Paper; zone: string } = $props();
  const { facts, items, receipts, standing } = $derived(paper);
  const { grade, stage } = $derived(standing);
</script>

{#if receipts.length}
  <section class="card stack" aria-label="Your hand-in">
    <header class="row">
      {#if grade}
        <h2 class="grade">{grade.points} of {facts.points}</h2>
        {#if grade.passed !== null}
          <Tag tone={grade.passed ? "good" : "danger"}>
            {grade.passed ? "Passed" : "Not passed"}
          </Tag>
        {/if}
        {#if grade.penalty}
          <span class="soft">after {count(grade.penalty, "point")} off for being late</span>
        {/if}
      {:else}
        <h2>Handed in</h2>
        <span class="soft">
          Your grade will be here once your teacher has marked and released it.
        </span>
      {/if}
    </header>
    {#if paper.comment}<p class="notice"><b>Your teacher says:</b> {paper.comment}</p>{/if}
    {#if paper.editable}
      <p class="notice">
        {stage === "reopened" ? "Your teacher has reopened this." : ""}
        Your changes count only once you hand in again.
      </p>
    {/if}
    <Receipts assignment={facts.id} {items} {receipts} {zone} />
  </section>
{:else if stage === "missing"}
  <p class="notice error">
    The deadline has passed.
    {#if paper.may_hand_in}
      You can still hand in, and it will be marked as late{facts.late_penalty
        ? `, with ${facts.late_penalty}% taken off`
        : ""}.
    {:else}
      Ask your teacher for an extension.
    {/if}
  </p>
{/if}

<style>
  section {
    gap: var(--s2);
    border-color: color-mix(in oklab, var(--good) 40%, var(--line));
  }
  header {
    gap: var(--s1) var(--s3);
  }
  .grade {
    font-size: 2rem;
  }
  .notice {
    white-space: pre-line;
  }
</style>
