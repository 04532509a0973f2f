<!-- One step's words, questions and exercise. -->
<script lang="ts">
  import { api, data } from "../../../api/client";
  import { attempt } from "../../../ui/toasts.svelte";
  import Hear from "../Hear.svelte";
  import { nth } from "../nth";
  import { playable } from "../phrases";
  import { lessonPath, type PlannedStep, type PlannedTask } from "../types";
  import { newId } from "./draft.svelte";
  import QuizEditor from "./QuizEditor.svelte";

  let { ref, step = $bindable() }: { ref: string; step: PlannedStep } = $props();

  const KINDS = {
    choose: "Choose what comes next",
    repair: "Repair a passage",
    harmonise: "Fill in the notes",
  };
  let busy = $state(false);

  async function setExercise(kind: string) {
    const own = step;
    const body = { checks: step.checks, kind: kind as PlannedTask["kind"], take: Date.now() % 1e9 };
    busy = true;
    await attempt(async () => {
      const made = api.POST("/api/lessons/{ref}/plan/exercise", { ...lessonPath(ref), body });
      own.task = await data<PlannedTask>(made);
    });
    busy = false;
  }

  function addQuestion() {
    const options = ["Yes", "No"].map((text) => ({ id: newId(), text, clip: null }));
    const asked = { prompt: "Your question", options, right: nth(options, 0).id, why: "" };
    step.questions.push({ id: newId(), clip: null, ...asked });
  }
</script>

<section class="card stack" aria-label="Learn">
  <p class="eyebrow">Learn</p>
  <input class="title" aria-label="Step title" maxlength="120" bind:value={step.title} />
  <textarea aria-label="Explanation" rows="5" maxlength="4000" bind:value={step.text}></textarea>
  {#each step.clips as clip, i (clip)}
    <div class="row">
      {#if clip.phrase}<Hear
          song={playable(clip.phrase, clip.phrase.pitch)}
          text="Listen to {clip.title}"
          round
        />{/if}
      <input aria-label="Example {i + 1} title" maxlength="120" bind:value={clip.title} />
      <input
        class="grows"
        aria-label="Example {i + 1} caption"
        maxlength="400"
        bind:value={clip.caption}
      />
      <button
        class="button quiet round"
        aria-label="Remove example {i + 1}"
        onclick={() => step.clips.splice(i, 1)}
      >
        <span class="icon x"></span>
      </button>
    </div>
  {/each}
</section>

<section class="card stack" aria-label="Check">
  <p class="eyebrow">Check</p>
  {#each step.questions as quiz, i (quiz.id)}
    <QuizEditor
      bind:quiz={() => quiz, (now) => (step.questions[i] = now)}
      onremove={() => step.questions.splice(i, 1)}
    />
  {/each}
  <div>
    <button class="button" disabled={step.questions.length >= 8} onclick={addQuestion}>
      <span class="icon plus"></span>Add a question
    </button>
  </div>
</section>

<section class="card stack" aria-label="Write" aria-busy={busy}>
  <p class="eyebrow">Write</p>
  {#if step.task}
    <div class="row">
      <Hear
        song={playable(step.task.original, step.task.start)}
        text="Listen to the exercise"
        round
      />
      <input class="grows" aria-label="Instruction" maxlength="400" bind:value={step.task.prompt} />
      <button
        class="button quiet round"
        aria-label="Remove the exercise"
        onclick={() => (step.task = null)}
      >
        <span class="icon trash"></span>
      </button>
    </div>
    {#if step.task.source}<p class="soft">{step.task.source}</p>{/if}
  {/if}
  {#if !step.checks.includes("echo")}
    <div class="row">
      {step.task ? "Set another passage:" : "Set an exercise:"}
      {#each Object.entries(KINDS) as [kind, words] (kind)}
        <button class="button" disabled={busy} onclick={() => setExercise(kind)}>{words}</button>
      {/each}
    </div>
    {#if step.task}<small class="soft">Pupils start another passage afresh.</small>{/if}
  {/if}
</section>

<style>
  section {
    gap: var(--s3);
  }
  input,
  textarea {
    border: 1px solid var(--line);
  }
  .title {
    font: 600 1.4rem var(--display);
  }
  .grows {
    flex: 1 1 14rem;
  }
  textarea {
    field-sizing: content;
  }
</style>
