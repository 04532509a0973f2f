<!-- The last look before a pupil hands in their answers. -->
<script lang="ts">
  import Dialog from "../../ui/Dialog.svelte";
  import { reason } from "../../ui/toasts.svelte";
  import type { Drafts } from "./drafts.svelte";
  import type { Paper } from "./types";

  interface Props {
    paper: Paper;
    drafts: Drafts;
    handIn: () => Promise<void>;
    onclose: () => void;
  }
  let { paper, drafts, handIn, onclose }: Props = $props();
  const { facts, items, standing } = $derived(paper);
  let busy = $state(false);
  let problem = $state("");

  const numbers = (test: (id: number) => unknown) =>
    items.flatMap(({ id }, at) => (test(id) ? at + 1 : []));
  const blank = $derived(numbers((id) => !(drafts.of(id).known + drafts.of(id).new).trim()));
  const disputed = $derived(numbers((id) => drafts.rival(id)));
  const final = $derived(
    !facts.resubmission ||
      (facts.revealed && !standing.extended) ||
      (!!standing.due && new Date(standing.due) < new Date()),
  );

  async function send() {
    busy = true;
    await drafts.save();
    if (!disputed.length) await handIn().then(onclose, (error) => (problem = reason(error)));
    busy = false;
  }
</script>

<Dialog title="Hand in your answers?" {onclose}>
  <p>
    You have answered {items.length - blank.length} of {items.length} rules.
    {#if blank.length}Still blank: {blank.join(", ")}.{/if}
    {final
      ? "You cannot change them afterwards."
      : "You can change them and hand in again until it is due."}
  </p>
  {#if disputed.length}
    <p class="notice error">First choose which answer to keep for rule {disputed.join(", ")}.</p>
  {:else if problem || drafts.trouble}
    <p class="notice error" role="alert">{problem || drafts.trouble}</p>
  {/if}
  <div class="row end">
    <button class="button" onclick={onclose}>Not yet</button>
    <button class="button primary" disabled={busy || !!disputed.length} onclick={send}>
      {#if busy}<span class="icon spinner"></span>{/if}Hand in now
    </button>
  </div>
</Dialog>
