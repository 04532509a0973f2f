<!-- A pupil's case for a new keyword, or against one. -->
<script lang="ts">
  import { api, type data } from "../../api/client";
  import Dialog from "../../ui/Dialog.svelte";
  import { reason as why } from "../../ui/toasts.svelte";
  import Prose from "./Prose.svelte";
  import { type Proposal, type Rule, within } from "./types";

  interface Props {
    assignment: string;
    item: Rule;
    idea: number;
    contested?: string;
    send: (call: Parameters<typeof data<Proposal[]>>[0]) => Promise<void>;
    onclose: () => void;
  }
  let { assignment, item, idea, contested, send, onclose }: Props = $props();
  let keyword = $state("");
  let reason = $state("");
  let problem = $state("");

  function submit(event: SubmitEvent) {
    event.preventDefault();
    const body = {
      item: item.id,
      idea,
      keyword: contested ?? keyword,
      contests: !!contested,
      reason,
    };
    const call = api.POST("/api/assignments/{assignment_id}/proposals", {
      ...within(assignment),
      body,
    });
    send(call).then(onclose, (error) => (problem = why(error)));
  }
</script>

<Dialog title={contested ? `Contest “${contested}”` : "Propose a keyword"} {onclose}>
  <form class="stack" onsubmit={submit}>
    <p class="notice"><b>The idea:</b> {item.key.ideas[idea]?.claim}</p>
    {#if !contested}
      <div class="field">
        <label for="keyword">Words that should earn it</label>
        <input id="keyword" required maxlength="120" bind:value={keyword} />
      </div>
    {/if}
    <div class="field">
      <label for="reason">Your reason</label>
      <Prose id="reason" required bind:value={reason} />
      <p class="helptext">The class reads this and votes. Only teachers see your name.</p>
    </div>
    {#if problem}<p class="notice error" role="alert">{problem}</p>{/if}
    <div class="row end"><button class="button primary">Put it to the class</button></div>
  </form>
</Dialog>
