<!-- A student's passage, with the rules that it could not keep. -->
<script lang="ts">
  import type { Writing } from "../../api/types";
  import Answered from "../../ui/Answered.svelte";
  import Excerpt from "../../views/Excerpt.svelte";
  import { count } from "../../words";

  interface Props {
    writing: { value: Writing | undefined; problem: string; busy: boolean };
    title: string;
  }
  let { writing, title }: Props = $props();
</script>

<Answered answer={writing}>
  {#snippet children({ excerpt, relaxed })}
    <Excerpt {excerpt} {title} />
    {#if relaxed.length}
      <details class="notice">
        <summary>
          These rules contradict each other, so {count(relaxed.length, "rule was", "rules were")} relaxed
        </summary>
        <ul>
          {#each relaxed as sentence, i (i)}<li>{sentence}</li>{/each}
        </ul>
      </details>
    {/if}
  {/snippet}
</Answered>

<style>
  li {
    margin-top: var(--s1);
  }
</style>
