<!-- A teacher's page for one assignment: setting it up, marking, the discussion and the results. -->
<script lang="ts">
  import { untrack } from "svelte";

  import { api } from "../../api/client";
  import Choices from "../../ui/Choices.svelte";
  import Dialog from "../../ui/Dialog.svelte";
  import { attempt } from "../../ui/toasts.svelte";
  import { count } from "../../words";
  import { type Classroom, classPath } from "../classes/types";
  import Criteria from "./Criteria.svelte";
  import Heading from "./Heading.svelte";
  import MarkCopies from "./MarkCopies.svelte";
  import MarkRules from "./MarkRules.svelte";
  import { Place } from "./place.svelte";
  import Pupils from "./Pupils.svelte";
  import Rules from "./Rules.svelte";
  import Settings from "./Settings.svelte";
  import Tag from "./Tag.svelte";
  import { Teaching } from "./teaching.svelte";
  import TeacherDiscussion from "./TeacherDiscussion.svelte";
  import type { Setup } from "./types";

  let { classroom, initial }: { classroom: Classroom; initial: Setup } = $props();
  const teaching = untrack(() => new Teaching(classroom, initial));
  const { facts, results } = $derived(teaching);
  const place = new Place(
    ["setup", "mark", "discussion", "results"],
    teaching.facts.published ? "results" : "setup",
  );
  const tab = $derived(facts.published ? place.tab : "setup");
  const rules = $derived(facts.kind === "rules");
  const waiting = $derived(results?.items.reduce((sum, item) => sum + item.unconfirmed, 0) ?? 0);
  const handed = $derived(results?.pupils.filter(({ receipts }) => receipts.length).length ?? 0);
  const absent = $derived((results?.pupils.length ?? 0) - handed);
  let releasing = $state(false);

  async function preview() {
    const call = { ...classPath(classroom.id), body: { on: true } };
    await api.PUT("/api/classes/{class_id}/preview", call);
    location.reload();
  }

  async function publish() {
    await teaching.change({ published: true });
    place.tab = "results";
  }

  async function release(released: boolean) {
    await teaching.change({ released });
    releasing = false;
  }
</script>

<div class="page stack">
  <Heading {classroom} {facts} due={facts.due} rename={(title) => teaching.change({ title })}>
    {#snippet tags()}
      {#if !facts.published}
        <Tag>Draft: pupils cannot see it</Tag>
      {:else if facts.released}
        <Tag tone="good">Grades released</Tag>
      {:else}
        <Tag tone="good">Published</Tag><Tag>Grades hidden</Tag>
      {/if}
    {/snippet}
    {#if !classroom.archived}
      <button class="button" disabled={!facts.size} onclick={() => attempt(preview)}>
        <span class="icon eye"></span>Try it as a pupil
      </button>
      {#if !facts.published}
        <button class="button primary" onclick={() => attempt(publish)}>Publish</button>
      {:else if facts.released}
        <button class="button" onclick={() => attempt(() => release(false))}>Hide grades</button>
      {:else}
        <button class={["button", { primary: handed }]} onclick={() => (releasing = true)}>
          Release grades
        </button>
      {/if}
    {/if}
  </Heading>

  {#if facts.published}
    <Choices
      label="View"
      options={{
        results: "Results",
        mark: "Mark",
        ...(rules && { discussion: "Discussion" }),
        setup: "Set up",
      }}
      bind:value={place.tab}
    />
  {/if}

  {#if tab === "setup"}
    <Settings {teaching} />
    {#if rules}<Rules {teaching} bind:at={place.at} />{:else}<Criteria {teaching} />{/if}
  {:else if tab === "results"}
    <Pupils {teaching} />
  {:else if !rules}
    <MarkCopies {teaching} />
  {:else if tab === "mark"}
    <MarkRules {teaching} bind:at={place.at} />
  {:else}
    <TeacherDiscussion {teaching} bind:at={place.at} />
  {/if}
</div>

{#if releasing}
  <Dialog title="Release the grades?" onclose={() => (releasing = false)}>
    <p>
      Each pupil who has handed in will see their own marks and your comments{rules
        ? ", with the rubric"
        : ""}. They cannot hand in again unless you reopen their work.
    </p>
    {#if rules && absent}
      <p class="notice">
        {count(absent, "pupil has", "pupils have")} not handed in, and could learn the answers from the
        others.
      </p>
    {/if}
    {#if waiting}
      <p class="notice">
        {#if rules}
          This also confirms {count(waiting, "suggested mark")} that you have not looked at.
        {:else}
          {count(waiting, "mark is", "marks are")} still to give. A pupil sees nothing until all of theirs
          are in.
        {/if}
      </p>
    {/if}
    <div class="row end">
      <button class="button" onclick={() => (releasing = false)}>Not yet</button>
      <button class="button primary" onclick={() => attempt(() => release(true))}>Release</button>
    </div>
  </Dialog>
{/if}
