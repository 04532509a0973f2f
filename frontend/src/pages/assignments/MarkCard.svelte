<!-- One mark: the answer, the points to give it, a comment and the history. -->
<script lang="ts">
  import { tick } from "svelte";

  import { count, moment } from "../../words";
  import MarkedText from "./MarkedText.svelte";
  import type { Given } from "./marks.svelte";
  import Prose from "./Prose.svelte";
  import Tag from "./Tag.svelte";
  import type { Mark } from "./types";

  const MOST_BUTTONS = 6;

  interface Props {
    mark: Mark;
    heading: string;
    most: number;
    ongive: (given: Given) => void;
  }
  let { mark, heading, most, ongive }: Props = $props();
  const comment = $derived(mark.comment);
  const choices = $derived.by(() => {
    const step = most <= 2 ? 0.5 : 1;
    const steps = Array.from({ length: Math.floor(most / step) + 1 }, (_, n) => n * step);
    const all = [...new Set([...steps, most, mark.points ?? 0, mark.answer?.suggested ?? 0])];
    return steps.length > MOST_BUTTONS ? [] : all.toSorted((a, b) => a - b);
  });
  let card: HTMLElement;
  let commenting = $state(false);
  let history = $state(false);

  async function startComment() {
    commenting = true;
    await tick();
    card.querySelector("textarea")?.focus();
  }

  function press(event: KeyboardEvent) {
    const typing = event.target instanceof HTMLTextAreaElement;
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    if (typing && (event.key === "Escape" || (event.key === "Enter" && !event.shiftKey)))
      card.focus();
    else if (!typing && event.key.toLowerCase() === "c") void startComment();
    else return;
    event.preventDefault();
  }
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex, a11y_no_noninteractive_element_interactions
  (the keyboard goes from card to card, and all that its keys do has a button too) -->
<li class="card" bind:this={card} tabindex="0" aria-label={heading} onkeydown={press}>
  <header class="row">
    <h3>{heading}</h3>
    {#if mark.late && mark.answer}<Tag tone="danger">Late</Tag>{/if}
    {#if mark.overridden}
      <Tag tone="bass">Overridden: {mark.answer?.suggested} was suggested</Tag>
    {:else if mark.confirmed}
      <Tag tone="good"><span class="icon check"></span>{mark.answer ? "Confirmed" : "Marked"}</Tag>
    {:else if mark.answer}
      <Tag>Suggested: {mark.points}</Tag>
    {/if}
    <span class="tools">
      <button class="button quiet round soft" aria-label="Comment" onclick={startComment}>
        <span class="icon comment"></span>
      </button>
      <button
        class="button quiet round soft"
        aria-label="History"
        aria-pressed={history}
        disabled={!mark.history.length}
        onclick={() => (history = !history)}
      >
        <span class="icon history"></span>
      </button>
      {#each choices as points (points)}
        <button
          class={["button round points", { suggested: points === mark.points }]}
          aria-label="Give {count(points, 'point')}"
          aria-pressed={mark.confirmed && points === mark.points}
          onclick={() => ongive({ points })}
        >
          {String(points).replace(/^0?(\d*)\.5$/, "$1½")}
        </button>
      {:else}
        <input
          type="number"
          aria-label="Points for {heading}"
          min="0"
          max={most}
          step="0.5"
          value={mark.points}
          onchange={({ currentTarget: { value } }) => value && ongive({ points: +value })}
        />
        <span class="soft">of {most}</span>
        {#if mark.points !== null && !mark.confirmed}
          <button class="button" onclick={() => ongive({ points: mark.points ?? 0 })}>
            Confirm
          </button>
        {/if}
      {/each}
    </span>
  </header>
  {#if mark.answer}<MarkedText answer={mark.answer} />{/if}
  {#if commenting || comment}
    <Prose
      rows={1}
      aria-label="Comment on {heading}"
      placeholder="The pupil sees this with their grade"
      value={comment}
      onchange={({ currentTarget }) => ongive({ comment: currentTarget.value })}
    />
  {/if}
  {#if history}
    <ol class="soft" aria-label="History">
      {#each mark.history as { at, who, what }, line (line)}
        <li>{moment(at)}{who && `, ${who}`}: {what}</li>
      {/each}
    </ol>
  {/if}
</li>

<style>
  .card {
    display: grid;
    gap: var(--s1);
    padding: var(--s2) var(--s3) var(--s3) var(--s4);
    border-radius: var(--radius);
    scroll-margin-block: 6rem;

    &:focus {
      outline: 2.5px solid var(--focus);
      outline-offset: 0;
    }
  }
  .tools {
    display: flex;
    align-items: center;
    gap: 2px;
    margin-left: auto;
  }
  .points.suggested {
    border: 2px dashed var(--ink);
  }
  .points[aria-pressed="true"] {
    border: 0;
    background: var(--ink);
    color: var(--paper);
  }
  input {
    width: 5rem;
    margin-right: var(--s2);
  }
  ol {
    font-size: var(--small);
  }
</style>
