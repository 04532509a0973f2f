<!-- Shows an answer, or why there is none. An old one fades if the next is slow to come. -->
<script lang="ts" generics="T">
  import type { Snippet } from "svelte";

  interface Props {
    answer: { value: T | undefined; problem: string; busy: boolean };
    children?: Snippet<[T]>;
  }
  let { answer, children }: Props = $props();
</script>

<div class="stack" aria-busy={answer.busy}>
  {#if answer.problem}
    <p class="notice">{answer.problem}</p>
  {:else if answer.value !== undefined}
    {@render children?.(answer.value)}
  {:else if answer.busy}
    <div class="empty"><span class="icon spinner"></span></div>
  {/if}
</div>

<style>
  div {
    transition: opacity var(--ease);
  }
  [aria-busy="true"] {
    opacity: 0.5;
    transition-delay: 0.35s;
  }
</style>
