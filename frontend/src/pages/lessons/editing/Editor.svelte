<!-- A lesson for its teacher to change: its steps beside the one that is open. -->
<script lang="ts">
  import { api, data } from "../../../api/client";
  import Confirm from "../../../ui/Confirm.svelte";
  import Title from "../../../ui/Title.svelte";
  import { attempt } from "../../../ui/toasts.svelte";
  import { copyLesson } from "../making";
  import { nth } from "../nth";
  import { homeOf, type Lesson, lessonPath, type PlannedStep, type Workbench } from "../types";
  import { Draft, newId } from "./draft.svelte";
  import Marking from "./Marking.svelte";
  import StepEditor from "./StepEditor.svelte";

  let { lesson, bench }: { lesson: Lesson; bench: Workbench } = $props();
  // svelte-ignore state_referenced_locally
  const draft = new Draft(lesson.ref, bench);
  const { ref, plan } = $derived(draft);

  /** A step's place, or -1 for the marking. */
  let open = $state(0);
  let rule = $state("");
  let hidden = $derived(lesson.hidden);
  let removing = $state(false);

  function move(by: number) {
    plan.steps.splice(open + by, 0, ...plan.steps.splice(open, 1));
    open += by;
  }

  async function add() {
    const request = { ...lessonPath(ref), body: { id: newId(), rule } };
    const blank = {
      id: request.body.id,
      title: "A new step",
      text: "",
      rule,
      context: null,
      contrast: null,
    };
    const step = rule
      ? await data<PlannedStep>(api.POST("/api/lessons/{ref}/plan/step", request))
      : { ...blank, checks: [], clips: [], questions: [], task: null };
    open = plan.steps.push(step) - 1;
  }

  async function remove() {
    const at = open;
    open = Math.max(0, at - 1);
    plan.steps.splice(at, 1);
  }

  async function keep() {
    await copyLesson(ref, null);
    location.assign("/lessons/");
  }

  async function show() {
    await api.PATCH("/api/lessons/{ref}", { ...lessonPath(ref), body: { hidden: false } });
    hidden = false;
  }
</script>

<svelte:window onbeforeunload={(event) => draft.unsaved && event.preventDefault()} />

<div class="page stack">
  <header class="row">
    <div class="heading">
      <a class="eyebrow" href={homeOf(lesson)}>‹ {lesson.classroom?.title ?? "Lessons"}</a>
      <Title
        title={plan.title}
        label="Lesson title"
        rename={async (title) => (plan.title = title)}
      />
      <input
        aria-label="What it is about"
        placeholder="What it is about"
        maxlength="400"
        bind:value={plan.blurb}
      />
    </div>
    <span class="soft" role="status">
      {draft.problem ? "Not saved" : draft.unsaved ? "Saving…" : "Saved"}
    </span>
    {#if hidden}
      <button class="button" onclick={() => attempt(show)}>
        <span class="icon eye"></span>Show it to the class
      </button>
    {/if}
    <a class="button primary" href="/lessons/{ref}/#{nth(plan.steps, Math.max(open, 0)).id}/learn">
      Try it
    </a>
  </header>
  {#if draft.problem}<p class="notice error" role="alert">Not saved: {draft.problem}</p>{/if}

  <div class="bench">
    <nav class="card stack" aria-label="Steps">
      <ol>
        {#each plan.steps as step, i (step.id)}
          <li>
            <button aria-current={i === open} onclick={() => (open = i)}>
              {i + 1}. {step.title}
            </button>
          </li>
        {/each}
        <li>
          <button aria-current={open < 0} onclick={() => (open = -1)}>
            <span class="icon alert"></span> What counts as an error
          </button>
        </li>
      </ol>
      <select aria-label="Rule for a new step" bind:value={rule}>
        <option value="">With no rule</option>
        {#each bench.rules as { id, title } (id)}<option value={id}>{title}</option>{/each}
      </select>
      <button class="button" onclick={() => attempt(add)}>
        <span class="icon plus"></span>Add a step
      </button>
      <label><input type="checkbox" bind:checked={plan.by_ear} /> By ear, with no notation</label>
      {#if lesson.classroom}<button
          class="button quiet"
          disabled={draft.unsaved}
          onclick={() => attempt(keep)}
        >
          <span class="icon copy"></span>Keep a copy for other classes
        </button>{/if}
    </nav>

    <div class="stack">
      {#if open < 0}
        <Marking bind:plan={draft.plan} {bench} />
      {:else}
        <div class="row end">
          <button class="button quiet" disabled={!open} onclick={() => move(-1)}>
            <span class="icon up"></span>Earlier
          </button>
          <button
            class="button quiet"
            disabled={open === plan.steps.length - 1}
            onclick={() => move(1)}
          >
            <span class="icon down"></span>Later
          </button>
          <button
            class="button quiet"
            disabled={plan.steps.length === 1}
            onclick={() => (removing = true)}
          >
            <span class="icon trash"></span>Remove this step
          </button>
        </div>
        {const step = $derived(nth(plan.steps, open))}
        {#key step.id}<StepEditor
            {ref}
            bind:step={() => step, (now) => (plan.steps[open] = now)}
          />{/key}
      {/if}
    </div>
  </div>
</div>

{#if removing}
  <Confirm
    title="Remove this step?"
    consequence="Its questions and exercise go with it. Answers to the other steps stay as they are."
    verb="Remove"
    action={remove}
    onclose={() => (removing = false)}
  />
{/if}

<style>
  header {
    gap: var(--s3);
  }
  .eyebrow {
    text-decoration: none;
  }
  .heading {
    flex: 1 1 22rem;

    > input {
      width: 100%;
      padding: 0 var(--s2);
      translate: calc(-1 * var(--s2));
      border-color: transparent;
      background: none;
    }
    > input:hover {
      border-color: var(--line-strong);
    }
  }
  .bench {
    display: grid;
    grid-template-columns: 18rem minmax(0, 1fr);
    align-items: start;
    gap: var(--s4);

    @media (width < 56rem) {
      grid-template-columns: minmax(0, 1fr);
    }
  }
  nav {
    gap: var(--s2);
    padding: var(--s3);
    font-size: 0.93rem;
  }
  li button {
    width: 100%;
    padding: var(--s2) var(--s3);
    border-radius: var(--radius-small);
    font-weight: 600;

    &:hover {
      background: var(--well);
    }
    &[aria-current="true"] {
      background: var(--ink);
      color: var(--paper);
    }
    .icon {
      vertical-align: -0.2em;
    }
  }
  label {
    padding: var(--s2);
  }
</style>
