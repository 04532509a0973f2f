<!-- Taking a lesson, a screen at a time; or, for a teacher, leading a class through it. -->
<script lang="ts">
  import { answer } from "../../api/answer.svelte";
  import { api } from "../../api/client";
  import { player } from "../../sound/player.svelte";
  import Answered from "../../ui/Answered.svelte";
  import { watch } from "../classes/live.svelte";
  import Arrivals from "./Arrivals.svelte";
  import Exercise from "./Exercise.svelte";
  import Learn from "./Learn.svelte";
  import NextRule from "./NextRule.svelte";
  import Outline from "./Outline.svelte";
  import Quiz from "./Quiz.svelte";
  import { nth } from "./nth";
  import { Sitting } from "./sitting.svelte";
  import { homeOf, type Lesson, type Pace, type Step } from "./types";

  let { initial, pace, stops }: { initial: Lesson; pace: Pace; stops: number[] } = $props();
  // svelte-ignore state_referenced_locally
  const sitting = new Sitting(initial);
  const { lesson, screen, index, led } = $derived(sitting);
  const { ref, classroom, by_ear: byEar, screens } = $derived(lesson);
  const home = $derived(homeOf(lesson));
  const undone = $derived(screens.find(({ state }) => state && state !== "done"));
  const onchecked = sitting.refresh;
  /** The assignment that sent the pupil here, if one did. */
  const assignment = /^\?for=([\w-]+)$/.exec(location.search)?.[1];

  // Each screen is fetched afresh, so it opens with the answers as they were last saved.
  let reloads = $state(0);
  const step = answer<Step>()(
    () => ({ step_id: screen.step, stage: screen.stage, version: lesson.version, reloads }),
    ({ step_id }) =>
      api.GET("/api/lessons/{ref}/steps/{step_id}", { params: { path: { ref, step_id } } }),
  );

  const classId = sitting.lesson.classroom?.id;
  if (classId) watch(() => classId, ["lessons"], sitting.refresh);
  player.prepare();
</script>

<svelte:window onhashchange={() => sitting.show(location.hash.slice(1))} />

<div class="page stack">
  <header class="row spread">
    <div>
      <a class="eyebrow" href={home}>{classroom?.title ?? "Lessons"}</a>
      <h1>{lesson.title}</h1>
    </div>
    <div class="row">
      {#if assignment}
        <a class="button primary" href="/assignments/{assignment}/">Go back and hand it in</a>
      {/if}
      {#if lesson.edits}
        <a class="button" href="/lessons/{ref}/edit/"><span class="icon pencil"></span>Edit</a>
      {/if}
      {#if lesson.teaches}
        <button
          class={["button", { primary: !lesson.live }]}
          onclick={() => sitting.lead(lesson.live ? undefined : screen)}
        >
          <span class="icon radio"></span>{lesson.live ? "End live lesson" : "Teach it live"}
        </button>
      {/if}
    </div>
  </header>

  {#if lesson.live}
    <p class="notice live" role="status">
      <span class="icon radio"></span>
      <b>Live.</b>
      {led ? "Your teacher moves everyone on together." : "Pupils’ screens follow yours."}
    </p>
  {:else if lesson.leading && !lesson.teaches}
    <p class="notice live" role="status">
      <span class="icon radio"></span>Your teacher is leading another lesson.
      <a href="/lessons/{lesson.leading}/"><b>Join in</b></a>
    </p>
  {/if}
  <Outline {sitting} />

  <Answered answer={step}>
    {#snippet children(found)}
      {const stage = $derived(step.question?.stage)}
      {#if lesson.teaches && classroom && stage !== "learn"}
        {#key `${found.id} ${stage}`}
          <Arrivals {ref} classId={classroom.id} step={found.id} writing={stage === "write"} />
        {/key}
      {/if}
      {#if stage === "learn"}
        {#key found.id}<Learn {lesson} step={found} />{/key}
      {:else if stage === "check"}
        {#each found.questions as quiz (quiz.id)}<Quiz {ref} {quiz} {byEar} {onchecked} />{/each}
      {:else if found.task}
        {#key `${found.task.id} ${step.question?.reloads}`}
          <Exercise {ref} task={found.task} {byEar} {onchecked} onovertaken={() => reloads++} />
        {/key}
      {/if}
    {/snippet}
  </Answered>

  {#if !led}
    {const last = $derived(index === screens.length - 1)}
    {#if last && lesson.personal}<NextRule {sitting} {pace} {stops} />{/if}
    <footer class="row spread">
      <button class="button" disabled={!index} onclick={() => sitting.go(nth(screens, index - 1))}>
        <span class="icon left"></span>Back
      </button>
      {#if !last}
        <button
          class={[
            "button large",
            { primary: !screen.state || screen.state === "done" || lesson.teaches },
          ]}
          onclick={() => sitting.go(nth(screens, index + 1))}
        >
          Next<span class="icon right"></span>
        </button>
      {:else if lesson.personal || lesson.teaches}
        <a class="button" href={home}>Leave the lesson</a>
      {:else if !undone}
        <p class="row">
          <b class="finished">You have finished this lesson.</b>
          <a
            class="button large primary"
            href={lesson.following ? `/lessons/${lesson.following}/` : home}
          >
            {lesson.following ? "Next lesson" : "All lessons"}<span class="icon right"></span>
          </a>
        </p>
      {:else if undone !== screen}
        <button class="button" onclick={() => sitting.go(undone)}>Go to what is left</button>
      {/if}
    </footer>
  {/if}
</div>

<style>
  .page {
    --zoom: 1.2;
    max-width: 80rem;
    padding-top: var(--s4);
  }
  h1 {
    font-size: clamp(1.5rem, 3vw, 1.9rem);
  }
  a.eyebrow {
    text-decoration: none;

    &::before {
      content: "‹ ";
    }
  }
  .live {
    display: flex;
    align-items: center;
    gap: var(--s2);
    padding-block: var(--s2);
    background: color-mix(in oklab, var(--melody) 13%, var(--card));
  }
  .finished {
    margin-right: var(--s2);
    color: var(--good);
  }
</style>
