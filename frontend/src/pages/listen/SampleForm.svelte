<script lang="ts">
  import { api, data } from "../../api/client";
  import type { BlindSample, Marks, Playable } from "../../api/types";
  import { ALL_CRITERIA, CRITERIA } from "../../criteria";
  import Listen from "../../views/Listen.svelte";

  interface Props {
    study: string;
    sample: BlindSample;
    last: boolean;
    onback?: () => void;
    onsave: (marks: Marks) => void;
  }
  let { study, sample, last, onback, onsave }: Props = $props();
  // svelte-ignore state_referenced_locally
  const marks: Partial<Marks> = $state({ ...sample.marks });
  // svelte-ignore state_referenced_locally
  let heard = $state(!!sample.marks);
  const complete = $derived(ALL_CRITERIA.every((criterion) => marks[criterion]));

  async function load() {
    const params = { path: { key: study, sample_id: sample.id } };
    const song = await data<Playable>(api.GET("/api/listen/{key}/{sample_id}", { params }));
    heard = true;
    return song;
  }
</script>

<div class="notice row">
  <Listen what="the sample" {load} />
  <strong>{heard ? "Listen as often as you like." : "Listen first, then rate it."}</strong>
</div>
{#each ALL_CRITERIA as criterion (criterion)}
  {const { name, question, ends } = $derived(CRITERIA[criterion])}
  <fieldset disabled={!heard}>
    <legend><strong>{name}.</strong> {question}</legend>
    <div class="choices">
      {#each [1, 2, 3, 4, 5] as mark (mark)}
        <label>
          <input type="radio" name={criterion} value={mark} bind:group={marks[criterion]} />{mark}
        </label>
      {/each}
    </div>
    <p class="row spread soft"><span>1: {ends[0]}</span><span>5: {ends[1]}</span></p>
  </fieldset>
{/each}
<div class="row end">
  {#if onback}<button class="button large" onclick={onback}>Back</button>{/if}
  <button class="button primary large" disabled={!complete} onclick={() => onsave(marks as Marks)}>
    {last ? "Finish" : "Next"}
  </button>
</div>

<style>
  .notice {
    gap: var(--s3);
  }
  fieldset,
  legend {
    min-width: 0;
    padding: 0;
    border: 0;
  }
  .choices {
    width: 100%;
    margin: var(--s2) 0 2px;
  }
  label {
    flex: 1;
    text-align: center;
  }
  p {
    padding: 0 var(--s2);
    font-size: 0.78rem;
  }
</style>
