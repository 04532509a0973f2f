<!-- A class's assignments: for a teacher, how each is going; for a pupil, what is left to do. -->
<script lang="ts">
  import { api, data } from "../../api/client";
  import { attempt } from "../../ui/toasts.svelte";
  import { watch } from "../classes/live.svelte";
  import { type Classroom, classPath } from "../classes/types";
  import NewAssignment from "./NewAssignment.svelte";
  import StandingTags from "./StandingTags.svelte";
  import Tag from "./Tag.svelte";
  import type { Card } from "./types";
  import { dueIn, KINDS, size } from "./wording";

  let { classroom }: { classroom: Classroom } = $props();
  let cards = $state.raw<Card[]>();
  let setting = $state(false);
  const maySet = $derived(classroom.teaches && !classroom.archived);

  async function refresh() {
    const call = api.GET("/api/classes/{class_id}/assignments", classPath(classroom.id));
    cards = (await data<Card[]>(call)).toReversed();
  }

  $effect(() => void attempt(refresh));
  watch(() => classroom.id, ["assignments", "marks", "class"], refresh);
</script>

{#snippet setWork()}
  <button class="button primary" onclick={() => (setting = true)}>
    <span class="icon plus"></span>New assignment
  </button>
{/snippet}

{#if cards?.length}
  <div class="stack">
    {#if maySet}<div class="row end">{@render setWork()}</div>{/if}
    <ul class="cards">
      {#each cards as { facts, turnout, standing } (facts.id)}
        {const kind = $derived(KINDS[facts.kind])}
        <li class="card link" style:--kind="var(--{kind.colour})">
          <p class="eyebrow row"><span class="icon {kind.icon}"></span>{kind.name}</p>
          <h2><a href="/assignments/{facts.id}/">{facts.title}</a></h2>
          <p class="soft">
            {size(facts)}<br />{dueIn(standing?.due ?? facts.due, classroom.time_zone)}
          </p>
          <div class="row">
            {#if !facts.published}
              <Tag>Draft: pupils cannot see it</Tag>
            {:else if turnout}
              <Tag>{turnout.handed_in} of {turnout.pupils} handed in</Tag>
              {#if turnout.to_mark}<Tag tone="bass">{turnout.to_mark} to mark</Tag>{/if}
              {#if facts.released}<Tag tone="good">Grades released</Tag>{/if}
            {:else if standing}
              <StandingTags {standing} />
              {#if standing.grade}<b>{standing.grade.points} of {facts.points}</b>{/if}
            {/if}
            {#if facts.discussing}<Tag tone="bass">Discussion open</Tag>{/if}
          </div>
        </li>
      {/each}
    </ul>
  </div>
{:else if cards}
  <div class="card empty">
    <h2>No assignments yet</h2>
    {#if classroom.teaches}
      <p>Ask the class to put Bach’s rules into words, or to hand in some writing or a mashup.</p>
      {#if maySet}{@render setWork()}{/if}
    {:else}
      <p>When your teacher sets some work, it will appear here.</p>
    {/if}
  </div>
{/if}

{#if setting}<NewAssignment {classroom} onclose={() => (setting = false)} />{/if}

<style>
  li {
    display: grid;
    grid-template-rows: auto auto 1fr auto;
    gap: var(--s2);
  }
  .eyebrow .icon {
    color: var(--kind);
    font-size: 1rem;
  }
  p.soft {
    font-size: 0.93rem;
  }
</style>
