<!-- The receipt for each time that something was handed in, the latest first. -->
<script lang="ts">
  import Dialog from "../../ui/Dialog.svelte";
  import HandedIn from "./HandedIn.svelte";
  import type { Item, Receipt } from "./types";
  import { when } from "./wording";

  interface Props {
    assignment: string;
    items: Item[];
    receipts: Receipt[];
    zone: string;
  }
  let { assignment, items, receipts, zone }: Props = $props();
  let open = $state<Receipt>();
</script>

<ul aria-label="Receipts">
  {#each receipts.toReversed() as each, at (each.id)}
    <li class={["row", { soft: at > 0 }]}>
      <span class="icon receipt"></span>
      <span class="words">
        <b>Receipt {each.receipt}</b>
        {at ? "(replaced)" : ""} · {when(each.at, zone)} · {each.summary}
      </span>
      <button class="button quiet" onclick={() => (open = each)}>See the copy</button>
    </li>
  {/each}
</ul>

{#if open}
  <Dialog title="Receipt {open.receipt}" wide onclose={() => (open = undefined)}>
    <p class="soft">Handed in {when(open.at, zone)}. This copy never changes.</p>
    <HandedIn {assignment} handIn={open.id} {items} />
  </Dialog>
{/if}

<style>
  .words {
    flex: 1 1 12rem;
    font-size: 0.93rem;
  }
</style>
