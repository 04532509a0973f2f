<!-- Opens and closes the rubric discussion. -->
<script lang="ts">
  import Confirm from "../../ui/Confirm.svelte";
  import { attempt } from "../../ui/toasts.svelte";
  import { count } from "../../words";
  import Discussion from "./Discussion.svelte";
  import type { Teaching } from "./teaching.svelte";

  let { teaching, at = $bindable() }: { teaching: Teaching; at: number } = $props();
  const { facts, rules: items } = $derived(teaching);
  const early = $derived(!facts.due || new Date(facts.due) > new Date());
  const absentees = $derived(
    teaching.results?.pupils.flatMap((p) => (p.receipts.length ? [] : p.name)) ?? [],
  );
  const absent = $derived(absentees.length);
  let ending = $state(false);

  function toggle() {
    const discussing = !facts.discussing;
    if (discussing && early && absent) ending = true;
    else void attempt(() => teaching.change({ discussing, due_now: discussing && early }));
  }
</script>

<div class="notice row spread">
  <p>
    {#if facts.discussing}
      <b>The discussion is open.</b> Pupils propose or contest keywords and vote. What you accept regrades
      everyone, and your overrides are kept.
    {:else}
      <b>Let the class argue with the rubric.</b> Once the deadline has passed, pupils see the
      keywords but not their grades, and make a case for changing them.
      {#if early}Opening it now brings the deadline forward to this minute.{/if}
    {/if}
    {#if absent}
      {count(absent, "pupil has", "pupils have")} not handed in, and will see nothing of it while they
      still can.
    {/if}
  </p>
  <button class={["button", { primary: !facts.discussing }]} onclick={toggle}>
    {facts.discussing ? "Close" : early ? "End the work and open" : "Open"} the discussion
  </button>
</div>
{#if facts.revealed}<Discussion classroom={teaching.classroom} {facts} {items} bind:at />{/if}

{#if ending}
  <Confirm
    title="End the work now?"
    consequence="The deadline becomes this minute, and those who have handed in can no longer change their answers. Still to hand in: {absentees.join(
      ', ',
    )}."
    verb="End it and open the discussion"
    action={() => teaching.change({ due_now: true, discussing: true })}
    onclose={() => (ending = false)}
  />
{/if}

<style>
  p {
    flex: 1 1 24rem;
  }
</style>
