<!-- The rubric, rule by rule, with what the class has proposed for it. -->
<script lang="ts">
  import { api, data } from "../../api/client";
  import { attempt } from "../../ui/toasts.svelte";
  import { count } from "../../words";
  import { watch } from "../classes/live.svelte";
  import type { Classroom } from "../classes/types";
  import Ideas from "./Ideas.svelte";
  import Numbers from "./Numbers.svelte";
  import ProposalCard from "./ProposalCard.svelte";
  import Propose from "./Propose.svelte";
  import RuleChart from "./RuleChart.svelte";
  import { type Facts, type Paper, type Proposal, type Rule, within } from "./types";
  import { letter } from "./wording";

  interface Props {
    classroom: Classroom;
    facts: Facts;
    items: Rule[];
    at: number;
    /** A pupil's own answers. */
    answers?: Paper["handed_in"];
  }
  let { classroom, facts, items, at = $bindable(), answers }: Props = $props();
  const item = $derived(items[at] ?? items[0]);
  const own = $derived(item && answers?.[item.id]);
  const mayPropose = $derived(facts.discussing && !classroom.teaches);
  let proposals = $state.raw<Proposal[]>([]);
  let proposing = $state<{ idea: number; contested?: string }>();

  const states = $derived(
    items.map(({ id }) => {
      const all = proposals.filter((each) => each.item === id);
      const open = all.filter((each) => each.accepted === null).length;
      const words = all.length ? `${count(open, "proposal")} to decide` : "";
      return { words, urgent: open > 0, done: all.length > 0 };
    }),
  );

  async function send(call: Parameters<typeof data<Proposal[]>>[0]) {
    proposals = await data<Proposal[]>(call);
  }

  const id = $derived(facts.id);
  const refresh = () => send(api.GET("/api/assignments/{assignment_id}/proposals", within(id)));
  $effect(() => void attempt(refresh));
  watch(() => classroom.id, ["discussion", "class"], refresh);
</script>

<Numbers {states} bind:at />
{#if item}
  <div class="both">
    <section class="card stack">
      <h2>{item.name}. {item.key.title}</h2>
      <Ideas
        ideas={item.key.ideas}
        verb={mayPropose ? "Contest" : undefined}
        onpress={(idea, contested) => (proposing = { idea, contested })}
      >
        {#snippet more(idea)}
          {#if mayPropose}
            <button
              class="button quiet"
              aria-label="Propose a keyword for idea {letter(idea)}"
              onclick={() => (proposing = { idea })}
            >
              <span class="icon plus"></span>Propose a keyword
            </button>
          {/if}
        {/snippet}
      </Ideas>
      {#if own?.known || own?.new}<p class="notice"><b>You wrote:</b> {own.known} {own.new}</p>{/if}
      <details>
        <summary><b>The chart</b></summary><RuleChart chart={item.chart} labels="names" />
      </details>
    </section>
    <ul class="stack" aria-label="Proposals">
      {#each proposals.filter((each) => each.item === item.id) as proposal (proposal.id)}
        <ProposalCard
          {proposal}
          {facts}
          edition={item.key.edition}
          teaches={classroom.teaches}
          {send}
        />
      {:else}
        <li class="card empty">
          <h2>No proposals for this rule</h2>
          <p>
            {mayPropose
              ? "Is a right answer left out, or does a keyword let a wrong one in? Make your case."
              : "Rules that have some are marked in the row above."}
          </p>
        </li>
      {/each}
    </ul>
  </div>
{/if}

{#if item && proposing}
  <Propose assignment={id} {item} {...proposing} {send} onclose={() => (proposing = undefined)} />
{/if}

<style>
  .both {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(26rem, 100%), 1fr));
    align-items: start;
    gap: var(--s4);
  }
</style>
