<!-- A listener's side of a study: one nameless sample at a time, each saved as it is rated. -->
<script lang="ts">
  import { api, data } from "../../api/client";
  import type { BlindSample, Marks } from "../../api/types";
  import { player } from "../../sound/player.svelte";
  import { attempt } from "../../ui/toasts.svelte";
  import SampleForm from "./SampleForm.svelte";

  let { study, initial }: { study: string; initial: BlindSample[] } = $props();
  // svelte-ignore state_referenced_locally
  let samples = $state(initial);
  // svelte-ignore state_referenced_locally
  let at = $state(initial.findIndex(({ marks }) => !marks));
  const sample = $derived(samples[at]);
  player.prepare();

  async function save(rated: BlindSample, marks: Marks) {
    const params = { path: { key: study, sample_id: rated.id } };
    await api.PUT("/api/listen/{key}/{sample_id}", { params, body: marks });
    rated.marks = marks;
    at = samples.indexOf(rated) + 1;
  }

  async function handOver() {
    samples = await data<BlindSample[]>(
      api.POST("/api/listen/{key}", { params: { path: { key: study } } }),
    );
    at = 0;
  }
</script>

<div class="survey card stack">
  {#if sample}
    <header>
      <p class="eyebrow">Listening study</p>
      <h1 aria-live="polite">Sample {at + 1} of {samples.length}</h1>
      <p class="soft">
        The same tune with a different backing each time. There are no right answers, and your name
        is not kept.
      </p>
    </header>
    {#key sample.id}
      <SampleForm
        {study}
        {sample}
        last={at === samples.length - 1}
        onback={at ? () => at-- : undefined}
        onsave={(marks) => attempt(() => save(sample, marks))}
      />
    {/key}
  {:else}
    <div class="empty">
      <h1>Thank you</h1>
      <p>All {samples.length} of your ratings are saved.</p>
      <div class="row">
        <button class="button" onclick={() => (at = 0)}>Change my ratings</button>
        <button class="button primary" onclick={() => attempt(handOver)}>
          Someone else’s turn
        </button>
      </div>
    </div>
  {/if}
</div>

<style>
  .survey {
    width: min(38rem, 94vw);
    margin: var(--s5) auto;
  }
  header .soft {
    margin-top: var(--s2);
  }
</style>
