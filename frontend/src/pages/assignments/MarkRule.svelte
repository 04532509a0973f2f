<!-- Every pupil's answer to one rule, beside its chart and rubric. It can all be done by keyboard. -->
<script lang="ts">
  import { untrack } from "svelte";

  import { api } from "../../api/client";
  import { count } from "../../words";
  import MarkCard from "./MarkCard.svelte";
  import { Marks } from "./marks.svelte";
  import RubricEditor from "./RubricEditor.svelte";
  import RuleChart from "./RuleChart.svelte";
  import type { Teaching } from "./teaching.svelte";
  import type { Rule } from "./types";

  interface Props {
    teaching: Teaching;
    item: Rule;
    /** Whether to start with the keyboard on the first answer that is waiting. */
    focused: boolean;
    last: boolean;
    onturn: (by: number) => void;
  }
  let { teaching, item, focused, last, onturn }: Props = $props();
  const marks = untrack(() => {
    const path = teaching.path({ item_id: item.id });
    const load = () => api.GET("/api/assignments/{assignment_id}/items/{item_id}/marks", path);
    return new Marks(teaching, load);
  });
  const waiting = $derived(marks.all?.filter((mark) => !mark.confirmed).length ?? 0);
  let list = $state<HTMLElement>();
  let next = $state<HTMLElement>();

  function focus(at: number) {
    const card = (list?.children[at] ?? (at > 0 ? next : undefined)) as HTMLElement | undefined;
    card?.focus();
  }

  const start = () => focus(Math.max(marks.all?.findIndex((mark) => !mark.confirmed) ?? 0, 0));

  $effect(() => {
    if (list && focused) untrack(start);
  });

  function press(event: KeyboardEvent) {
    const target = event.target as HTMLElement;
    const typing = target.closest("input, textarea, select, dialog");
    if (typing || event.ctrlKey || event.metaKey || event.altKey || !marks.all) return;
    const at = [...(list?.children ?? [])].findIndex((card) => card.contains(target));
    const [mark, key] = [marks.all[at], event.key];
    const onCard = target === list?.children[at];
    const points = key === "Enter" && onCard ? mark?.points : /^\d$/.test(key) ? +key : null;

    if (key === "ArrowLeft" || key === "ArrowRight") onturn(key === "ArrowLeft" ? -1 : 1);
    else if (!mark && (key === "ArrowDown" || key === "j")) start();
    else if (!mark) return;
    else if (key === "ArrowDown" || key === "j") focus(at + 1);
    else if (key === "ArrowUp" || key === "k") focus(at - 1);
    else if (typeof points === "number" && points <= item.points) {
      void marks.give(mark, { points });
      focus(at + 1);
    } else return;
    event.preventDefault();
  }
</script>

<svelte:window onkeydown={press} />

<div class="both">
  <section class="card stack" aria-label="The rule and its rubric">
    <h2>{item.name}. {item.key.title}</h2>
    <RubricEditor {teaching} {item} />
    <details>
      <summary>The chart</summary>
      <RuleChart chart={item.chart} labels="names" />
    </details>
    <p class="keys soft">
      <kbd>↓</kbd><kbd>↑</kbd> pupil · <kbd>Enter</kbd> confirm · <kbd>0</kbd>–<kbd>
        {Math.min(Math.floor(item.points), 9)}
      </kbd>
      give points · <kbd>C</kbd> comment · <kbd>←</kbd><kbd>→</kbd> rule
    </p>
  </section>

  {#if marks.all?.length}
    <div class="stack answers">
      <ul class="stack answers" bind:this={list}>
        {#each marks.all as mark (mark.person)}
          <MarkCard
            {mark}
            heading={mark.name}
            most={item.points}
            ongive={(given) => marks.give(mark, given)}
          />
        {/each}
      </ul>
      <div class="row spread">
        <span class="soft" role="status">
          {waiting ? `${count(waiting, "mark")} to confirm.` : "This rule is marked."}
        </span>
        <span class="row">
          {#if waiting}
            <button class="button" onclick={() => marks.confirm(item.id)}>Confirm the rest</button>
          {/if}
          {#if !last}
            <button class="button primary" bind:this={next} onclick={() => onturn(1)}>
              Next rule<span class="icon right"></span>
            </button>
          {/if}
        </span>
      </div>
    </div>
  {:else if marks.all}
    <div class="card empty">
      <h2>Nothing to mark yet</h2>
      <p>Answers appear here as they are handed in, each with a suggested mark.</p>
    </div>
  {/if}
</div>

<style>
  .both {
    display: grid;
    align-items: start;
    gap: var(--s4);

    @media (width > 60rem) {
      grid-template-columns: minmax(0, 2fr) minmax(0, 3fr);

      > section {
        position: sticky;
        top: var(--s4);
        max-height: calc(100vh - 2 * var(--s4));
        overflow-y: auto;
      }
    }
  }
  .answers {
    gap: var(--s2);
  }
  summary {
    font-weight: 600;
  }
  .keys {
    font-size: var(--small);
    line-height: 1.9;

    @media (hover: none) {
      display: none;
    }
  }
  kbd {
    margin-inline: 1px;
    padding: 0.1em 0.4em;
    border: 1px solid var(--line);
    border-bottom-width: 2px;
    border-radius: 0.35em;
    font: inherit;
  }
</style>
