<!-- How far learning has got, and what to know about the music that it used. -->
<script lang="ts">
  import Progress from "../../ui/Progress.svelte";
  import { attempt } from "../../ui/toasts.svelte";
  import { count } from "../../words";
  import type { Explorer } from "./explorer.svelte";

  let { explorer }: { explorer: Explorer } = $props();
  const { state, progress, problem, mine, contents, skipped } = $derived(explorer.style);
  const learn = (learning: boolean) => attempt(() => explorer.change({ learning }));
</script>

{#if problem}
  <p class="notice error" role="alert">{problem}</p>
{:else if progress}
  <div class="notice row spread">
    {#if state === "learning"}
      <Progress job={progress} asShare={!!contents} />
      {#if mine}<button class="button" onclick={() => learn(false)}>Cancel</button>{/if}
    {:else}
      Learning was cancelled. The rules found so far are kept.
      {#if mine}<button class="button" onclick={() => learn(true)}>Carry on</button>{/if}
    {/if}
  </div>
{/if}
{#if contents?.caution}<p class="notice">{contents.caution}</p>{/if}
{#if contents?.reduced || skipped.length}
  <div class="soft notes">
    {#if contents?.reduced}
      <details>
        <summary>
          {count(contents.reduced, "piece was", "pieces were")} reduced to
          {count(contents.voices.length, "voice")}
        </summary>
        <p>{contents.reduction}</p>
      </details>
    {/if}
    {#if skipped.length}
      <details open={!!problem}>
        <summary>{count(skipped.length, "piece was", "pieces were")} left out</summary>
        <ul>
          {#each skipped as { name, problem }, i (i)}<li><b>{name}</b>: {problem}</li>{/each}
        </ul>
      </details>
    {/if}
  </div>
{/if}

<style>
  .notes {
    max-width: 50rem;
    font-size: var(--small);
  }
  ul {
    max-height: 14rem;
    overflow-y: auto;
  }
</style>
