<!-- One rule at a time: its chart, the two prompts, and in time its mark and meaning. -->
<script lang="ts">
  import type { Drafts } from "./drafts.svelte";
  import Ideas from "./Ideas.svelte";
  import MarkedText from "./MarkedText.svelte";
  import Numbers from "./Numbers.svelte";
  import Prose from "./Prose.svelte";
  import RuleChart from "./RuleChart.svelte";
  import Tag from "./Tag.svelte";
  import type { Draft, Paper, Prompt } from "./types";

  const GRAMS = ["One", "Two", "Three", "Four"];

  interface Props {
    paper: Paper;
    drafts: Drafts;
    prompts: Record<Prompt, string>;
    editable: boolean;
    at: number;
    onfinish: () => void;
  }
  let { paper, drafts, prompts, editable, at = $bindable(), onfinish }: Props = $props();
  const { facts, items } = $derived(paper);
  const item = $derived(items[at] ?? items[0]);

  const words = (draft: Pick<Draft, Prompt>) => `${draft.known}\n${draft.new}`.trim();

  const states = $derived(
    items.map(({ id, points }) => {
      const [earned, done] = [paper.feedback[id]?.points, !!words(drafts.of(id))];
      if (editable ? drafts.rival(id) : drafts.typed[id])
        return { words: "not saved", urgent: true };
      if (earned === undefined) return { words: done ? "answered" : "", done };
      return { words: `${earned} of ${points}`, done: earned === points };
    }),
  );
</script>

<Numbers {states} bind:at />
{#if item?.chart}
  {const feedback = $derived(paper.feedback[item.id])}
  {const handed = $derived(paper.handed_in[item.id])}
  {const rival = $derived(editable && drafts.rival(item.id))}
  {const stranded = $derived(!editable && drafts.typed[item.id])}
  <section class="card" aria-label={item.name}>
    <div class="stack">
      <header class="row">
        <h2>{item.name}{item.key ? `. ${item.key.title}` : ` of ${items.length}`}</h2>
        {#if facts.labels === "numbers"}<Tag>{GRAMS[item.chart.n - 1]}-gram</Tag>{/if}
      </header>
      <RuleChart chart={item.chart} labels={item.key ? "names" : facts.labels} />
    </div>
    <div class="stack">
      {#if feedback?.answer}
        <div class="notice"><b>You wrote</b><MarkedText answer={feedback.answer} /></div>
      {:else}
        {#key item.id}
          {#each ["known", "new"] as const as prompt (prompt)}
            <div class="field">
              <label for={prompt}>{prompts[prompt]}</label>
              <Prose
                id={prompt}
                rows={prompt === "known" ? 4 : 2}
                readonly={!editable}
                value={(editable ? drafts.of(item.id) : (handed ?? drafts.saved[item.id]))?.[
                  prompt
                ] ?? ""}
                oninput={({ currentTarget }) => drafts.type(item.id, prompt, currentTarget.value)}
              />
            </div>
          {/each}
        {/key}
      {/if}

      {#if rival}
        <div class="notice error stack" role="alert">
          <b>You answered this in another tab or on another device too. There you wrote:</b>
          <p class="quoted">{words(rival) || "(nothing)"}</p>
          <div class="row">
            <button class="button" onclick={() => drafts.choose(item.id, false)}>
              Use that answer
            </button>
            <button class="button" onclick={() => drafts.choose(item.id, true)}>
              Keep the one here
            </button>
          </div>
        </div>
      {:else if stranded}
        <div class="notice error stack" role="alert">
          <b>You typed this after the work had been handed in or closed, so it was not saved:</b>
          <p class="quoted">{words(stranded)}</p>
          <div>
            <button class="button" onclick={() => drafts.choose(item.id, false)}>Let it go</button>
          </div>
        </div>
      {:else if !editable && handed && words(handed) !== words(drafts.of(item.id))}
        <p class="notice quoted">
          <b>You changed it to this, but did not hand it in again:</b>
          {words(drafts.of(item.id))}
        </p>
      {/if}

      {#if feedback}
        <p>
          <b>
            {feedback.points} of {item.points} points{feedback.overridden
              ? ", by your teacher’s own judgement"
              : ""}.
          </b>
          {feedback.comment}
        </p>
      {/if}
      {#if item.key}
        <h3>What it means</h3>
        <p>{item.key.explanation}</p>
        <Ideas ideas={item.key.ideas} />
      {/if}

      <footer class="row spread">
        <button class="button" disabled={!items[at - 1]} onclick={() => at--}>
          <span class="icon left"></span>Back
        </button>
        {#if items[at + 1]}
          <button class="button" onclick={() => at++}>
            Next rule<span class="icon right"></span>
          </button>
        {:else if editable}
          <button class="button primary" onclick={onfinish}>Finish</button>
        {/if}
      </footer>
    </div>
  </section>
{/if}

<style>
  section {
    display: grid;
    gap: var(--s4) var(--s6);

    @media (width > 62rem) {
      grid-template-columns: minmax(0, 3fr) minmax(0, 2fr);
    }
  }
  .notice.stack {
    gap: var(--s2);
  }
  .quoted {
    color: var(--ink);
    white-space: pre-wrap;
  }
</style>
