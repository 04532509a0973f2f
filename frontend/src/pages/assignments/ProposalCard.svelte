<!-- One proposal: pupils vote on it, and a teacher sees what it would change and decides. -->
<script lang="ts">
  import { answer } from "../../api/answer.svelte";
  import { api, type data } from "../../api/client";
  import { attempt } from "../../ui/toasts.svelte";
  import { count } from "../../words";
  import IdeaLetter from "./IdeaLetter.svelte";
  import Tag from "./Tag.svelte";
  import { type Facts, type MarkMoved, type Proposal, within } from "./types";

  type Call = Parameters<typeof data<Proposal[]>>[0];

  interface Props {
    proposal: Proposal;
    facts: Facts;
    edition: number;
    teaches: boolean;
    send: (call: Call) => Promise<void>;
  }
  let { proposal, facts, edition, teaches, send }: Props = $props();
  const path = $derived(within(facts.id, { proposal_id: proposal.id }));
  const open = $derived(proposal.accepted === null);
  let reply = $state("");

  const effect = answer<MarkMoved[]>()(
    () => (teaches && open ? { path, edition } : undefined),
    ({ path }) => api.GET("/api/assignments/{assignment_id}/proposals/{proposal_id}/effect", path),
  );

  const act = (call: Call) => attempt(() => send(call));

  function vote(agrees: boolean) {
    const call = { ...path, body: { agrees: proposal.vote === agrees ? null : agrees } };
    return act(api.PUT("/api/assignments/{assignment_id}/proposals/{proposal_id}/vote", call));
  }

  function decide(accepted: boolean) {
    const call = { ...path, body: { accepted, reply } };
    return act(api.PUT("/api/assignments/{assignment_id}/proposals/{proposal_id}/decision", call));
  }

  const remove = () =>
    act(api.DELETE("/api/assignments/{assignment_id}/proposals/{proposal_id}", path));
</script>

<li class="card stack">
  <header class="row">
    <IdeaLetter idea={proposal.idea} />
    <h3>{proposal.contests ? "Take out" : "Add"} “{proposal.keyword}”</h3>
    {#if !open}
      <Tag tone={proposal.accepted ? "good" : undefined}>
        {proposal.accepted ? "Accepted" : "Turned down"}
      </Tag>
    {/if}
    {#if teaches || (proposal.yours && open)}
      <button class="button quiet round soft" aria-label="Remove this proposal" onclick={remove}>
        <span class="icon trash"></span>
      </button>
    {/if}
  </header>
  <p>
    {proposal.reason}
    <span class="soft">— {proposal.yours ? "you" : (proposal.author ?? "a classmate")}</span>
  </p>
  <div class="row">
    {#if open && facts.discussing && !teaches}
      <button class="button" aria-pressed={proposal.vote === true} onclick={() => vote(true)}>
        <span class="icon {proposal.vote === true ? 'check' : 'agree'}"></span>Agree
      </button>
      <button class="button" aria-pressed={proposal.vote === false} onclick={() => vote(false)}>
        <span class="icon {proposal.vote === false ? 'check' : 'disagree'}"></span>Disagree
      </button>
    {/if}
    <b>{proposal.ayes} for, {proposal.noes} against</b>
  </div>
  {#if proposal.reply}<p class="notice"><b>The teacher says:</b> {proposal.reply}</p>{/if}
  {#if teaches && open}
    {#if effect.value?.length}
      <details>
        <summary>It would change {count(effect.value.length, "mark")}</summary>
        {#each effect.value as { name, answer, before, after }, at (at)}
          <p class="moved"><b>{name}, from {before} to {after}:</b> {answer}</p>
        {/each}
      </details>
    {:else if effect.value}
      <p class="soft">It would change no marks.</p>
    {/if}
    <div class="row">
      <input
        aria-label="Your reply"
        placeholder="Say why, if you like"
        maxlength="500"
        bind:value={reply}
      />
      <button class="button" onclick={() => decide(false)}>Turn down</button>
      <button class="button primary" onclick={() => decide(true)}>Accept and regrade</button>
    </div>
  {/if}
</li>

<style>
  li {
    gap: var(--s3);
    overflow-wrap: anywhere;
  }
  header button {
    margin: -0.5rem -0.5rem -0.5rem auto;
  }
  .moved {
    margin-top: var(--s2);
    font-size: 0.93rem;
  }
  input {
    flex: 1 1 8rem;
  }
</style>
