<!-- Real passages for a rule: examples of one bar of its histogram, exceptions, or a search. -->
<script lang="ts">
  import { untrack } from "svelte";

  import { answer } from "../../api/answer.svelte";
  import { api } from "../../api/client";
  import type { Excerpts, Label } from "../../api/types";
  import { player } from "../../sound/player.svelte";
  import Answered from "../../ui/Answered.svelte";
  import Choices from "../../ui/Choices.svelte";
  import ExcerptGrid from "./ExcerptGrid.svelte";
  import DrawnAs from "./DrawnAs.svelte";

  interface Props {
    ref: string;
    rule: string;
    context: string;
    cell: Label;
  }
  let { ref, rule, context, cell }: Props = $props();

  const WANTS = {
    examples: "Examples",
    exceptions: "Exceptions",
    follow: "My library follows it",
    break: "My library breaks it",
  };

  // Pressing another bar goes back to the first of its examples.
  const subject = $derived(`${rule} ${context} ${cell.key}`);
  let want: keyof typeof WANTS = $derived(subject ? "examples" : "exceptions");
  let start = $derived(subject && want ? 0 : 1);

  const found = answer<Excerpts>()(
    () => ({ path: { ref, rule }, query: { want, context, cell: cell.key, start } }),
    (params) => api.GET("/api/styles/{ref}/rules/{rule}/passages", { params }),
  );

  let grid = $state<ExcerptGrid>();
  let eager = $state(false);

  /** Play the first example, as soon as it is here. Call it within a click. */
  export function hear() {
    player.wake();
    [want, start, eager] = ["examples", 0, true];
  }

  $effect(() => {
    const asked = found.question?.query;
    if (!eager || found.busy || asked?.cell !== cell.key) return;
    eager = false;
    untrack(() => grid?.playFirst());
  });
</script>

<section class="card stack" aria-label="Passages">
  <header class="row spread">
    <Choices label="Passages to show" options={WANTS} bind:value={want} />
    <DrawnAs />
  </header>
  <Answered answer={found}>
    {#snippet children({ about, items, total, page, start: first })}
      <div class="row spread">
        <p>{about}</p>
        {#if total > page}
          <nav class="row soft" aria-label="Pages of passages">
            <button
              class="button quiet round"
              aria-label="Earlier passages"
              disabled={!first}
              onclick={() => (start = first - page)}
            >
              <span class="icon left"></span>
            </button>
            {first + 1}–{first + items.length} of {total.toLocaleString("en")}
            <button
              class="button quiet round"
              aria-label="More passages"
              disabled={first + page >= total}
              onclick={() => (start = first + page)}
            >
              <span class="icon right"></span>
            </button>
          </nav>
        {/if}
      </div>
      <ExcerptGrid bind:this={grid} {items} />
    {/snippet}
  </Answered>
</section>

<style>
  p {
    flex: 1 1 20rem;
  }
  nav {
    font-size: var(--small);
  }
</style>
