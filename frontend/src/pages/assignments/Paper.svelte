<!-- A pupil's page for one assignment, from the first draft to the grade. -->
<script lang="ts">
  import { untrack } from "svelte";

  import { api, data, patiently } from "../../api/client";
  import { outage } from "../../api/outage.svelte";
  import { localStore } from "../../storage";
  import Choices from "../../ui/Choices.svelte";
  import { attempt } from "../../ui/toasts.svelte";
  import { watch } from "../classes/live.svelte";
  import type { Classroom } from "../classes/types";
  import Discussion from "./Discussion.svelte";
  import { Drafts } from "./drafts.svelte";
  import HandInAnswers from "./HandInAnswers.svelte";
  import HandInMashup from "./HandInMashup.svelte";
  import HandInWriting from "./HandInWriting.svelte";
  import Heading from "./Heading.svelte";
  import MarkedOn from "./MarkedOn.svelte";
  import Outcome from "./Outcome.svelte";
  import { Place } from "./place.svelte";
  import Primer from "./Primer.svelte";
  import Questions from "./Questions.svelte";
  import StandingTags from "./StandingTags.svelte";
  import {
    type Paper,
    type PrimerEntry,
    type Prompt,
    rulesOf,
    type SavedDraft,
    within,
  } from "./types";

  interface Props {
    classroom: Classroom;
    initial: Paper;
    primer: PrimerEntry[];
    prompts: Record<Prompt, string>;
  }
  let { classroom, initial, primer, prompts }: Props = $props();
  let paper = $state.raw(untrack(() => initial));
  const { facts, items, standing } = $derived(paper);
  const editable = $derived(paper.editable && !classroom.archived);
  const id = untrack(() => initial.facts.id);
  const place = new Place(["work", "primer", "discussion"], "work");
  const tab = $derived(place.tab === "discussion" && !paper.discussion ? "work" : place.tab);
  let handing = $state(false);
  let asked = 0;

  const drafts = new Drafts(
    untrack(() => `motet-draft:${classroom.you}:${id}`),
    localStore(),
    (item_id, body) => {
      const params = { ...within(id, { item_id }).params, query: { pupil: classroom.you } };
      const call = { params, body };
      return data<SavedDraft>(api.PUT("/api/assignments/{assignment_id}/drafts/{item_id}", call));
    },
    () => void attempt(refresh),
  );
  drafts.open(untrack(() => initial.drafts));
  $effect(() => {
    if (editable) void untrack(() => drafts.save());
  });

  /** Show the paper that a call returns, unless a later call has been made since. */
  async function show(call: () => Parameters<typeof data<Paper>>[0]) {
    const turn = ++asked;
    const fresh = await data<Paper>(call());
    // On a shared device, the next pupil must not be shown this one's answers.
    if (fresh.pupil !== classroom.you) location.reload();
    else if (turn === asked) drafts.adopt((paper = fresh).drafts);
  }

  const refresh = () => show(() => api.GET("/api/assignments/{assignment_id}/paper", within(id)));
  const revise = () => show(() => api.POST("/api/assignments/{assignment_id}/revise", within(id)));
  watch(() => classroom.id, ["assignments"], refresh);

  async function handIn(room?: string) {
    const body = { key: Math.random().toString(36).slice(2), versions: drafts.versions, room };
    const call = { ...within(id), body };
    try {
      await patiently(() =>
        show(() => api.POST("/api/assignments/{assignment_id}/hand-ins", call)),
      );
    } finally {
      await refresh();
    }
    scrollTo({ top: 0 });
  }

  const held = $derived(drafts.trouble || outage.reason);
</script>

<svelte:window
  onfocus={() => refresh().catch(() => {})}
  onbeforeunload={(event) => editable && drafts.unsaved.length && event.preventDefault()}
/>

<div class="page stack">
  <Heading {classroom} {facts} due={standing.due}>
    {#snippet tags()}
      {#if standing.attempts || standing.extended || standing.stage === "missing"}
        <StandingTags {standing} />
      {/if}
    {/snippet}
    {#if editable && facts.kind === "rules"}
      <span class="row soft" role="status">
        {#if drafts.unsaved.length}
          <span class="icon {held ? 'offline' : 'spinner'}"></span>
          {held || drafts.unsaved.some((item) => drafts.rival(item)) ? "Not saved yet" : "Saving"}
        {:else if Object.keys(drafts.saved).length}
          <span class="icon check"></span>Saved
        {/if}
      </span>
      <button class="button primary" onclick={() => (handing = true)}>Hand in</button>
    {:else if !editable && paper.may_hand_in && !classroom.archived}
      <button class="button" onclick={() => attempt(revise)}>
        <span class="icon pen"></span>Change it and hand in again
      </button>
    {/if}
  </Heading>

  {#if editable && drafts.trouble && drafts.unsaved.length}
    <p class="notice error" role="alert">
      {drafts.trouble} Your words are kept on this device, and will be saved as soon as they can be.
    </p>
  {/if}
  <Outcome {paper} zone={classroom.time_zone} />
  {#if facts.instructions && editable}<p class="instructions">{facts.instructions}</p>{/if}

  {#if facts.kind === "rules"}
    <Choices
      label="View"
      options={{
        work: "The rules",
        primer: "Primer",
        ...(paper.discussion && { discussion: "Discussion" }),
      }}
      bind:value={place.tab}
    />
    {#if tab === "primer"}
      <Primer {primer} onstart={() => (place.tab = "work")} />
    {:else if tab === "discussion"}
      <Discussion
        {classroom}
        {facts}
        items={rulesOf(items)}
        answers={paper.handed_in}
        bind:at={place.at}
      />
    {:else}
      <Questions
        {paper}
        {drafts}
        {prompts}
        {editable}
        bind:at={place.at}
        onfinish={() => (handing = true)}
      />
    {/if}
  {:else}
    {#if editable && facts.kind === "mashup"}<HandInMashup
        {classroom}
        {handIn}
      />{:else if editable}<HandInWriting assignment={id} {handIn} />{/if}
    <MarkedOn {paper} />
  {/if}
</div>

{#if handing}<HandInAnswers {paper} {drafts} {handIn} onclose={() => (handing = false)} />{/if}

<style>
  .instructions {
    white-space: pre-wrap;
  }
</style>
