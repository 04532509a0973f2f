<!-- Marking one rule at a time, across the whole class. -->
<script lang="ts">
  import { count } from "../../words";
  import MarkRule from "./MarkRule.svelte";
  import Numbers from "./Numbers.svelte";
  import type { Teaching } from "./teaching.svelte";

  let { teaching, at = $bindable() }: { teaching: Teaching; at: number } = $props();
  const items = $derived(teaching.rules);
  const item = $derived(items[at] ?? items[0]);
  const states = $derived(
    items.map((_, i) => {
      const { mean = null, unconfirmed = 0 } = teaching.results?.items[i] ?? {};
      const done = mean !== null && !unconfirmed;
      return { done, words: done ? "marked" : `${count(unconfirmed, "mark")} to confirm` };
    }),
  );
  let focused = $state(false);

  function turn(by: number) {
    if (!items[at + by]) return;
    [at, focused] = [at + by, true];
  }
</script>

<Numbers {states} bind:at />
{#if item}{#key item.id}<MarkRule
      {teaching}
      {item}
      {focused}
      last={item === items.at(-1)}
      onturn={turn}
    />{/key}{/if}
