<!-- The choice of a template, or of a kind of assignment to build. -->
<script lang="ts">
  import { answer } from "../../api/answer.svelte";
  import { api, data } from "../../api/client";
  import Dialog from "../../ui/Dialog.svelte";
  import { attempt } from "../../ui/toasts.svelte";
  import { type Classroom, classPath } from "../classes/types";
  import type { Exercise, Facts, Setup, Template } from "./types";
  import { KINDS } from "./wording";

  interface Start {
    kind: Facts["kind"];
    title: string;
    template?: string;
    exercise?: string;
  }

  let { classroom, onclose }: { classroom: Classroom; onclose: () => void } = $props();
  let busy = $state(false);

  const templates = answer<Record<string, Template>>()(
    () => true,
    () => api.GET("/api/assignment-templates"),
  );
  const exercises = answer<Exercise[]>()(
    () => classPath(classroom.id),
    (call) => api.GET("/api/classes/{class_id}/writing-exercises", call),
  );
  let chosen = $state<Exercise>();
  const exercise = $derived(chosen ?? exercises.value?.[0]);

  async function start(body: Start) {
    busy = true;
    await attempt(async () => {
      const call = { ...classPath(classroom.id), body };
      const { facts } = await data<Setup>(api.POST("/api/classes/{class_id}/assignments", call));
      location.assign(`/assignments/${facts.id}/`);
    });
    busy = false;
  }
</script>

{#snippet option(name: string, blurb: string, body: Start)}
  <button class="option" disabled={busy} onclick={() => start(body)}>
    <span class="icon {KINDS[body.kind].icon}" style:color="var(--{KINDS[body.kind].colour})"
    ></span>
    <b>{name}</b>
    <span class="soft">{blurb}</span>
  </button>
{/snippet}

<Dialog title="New assignment" wide {onclose}>
  <h3 class="eyebrow">Ready to set, with a rubric</h3>
  <div class="cards">
    {#each Object.entries(templates.value ?? {}).toReversed() as [template, { title, blurb }] (template)}
      {@render option(title, blurb, { kind: "rules", title, template })}
    {/each}
  </div>
  <h3 class="eyebrow">Your own</h3>
  <div class="cards">
    {@render option(
      "Choose your own rules",
      "Any rules of any style. Each comes with a rubric to start from.",
      { kind: "rules", title: "Reading rules" },
    )}
    {@render option(
      "A mashup",
      "Pupils hand in a room, alone or as a group. You mark it on your own criteria.",
      { kind: "mashup", title: "Your mashup" },
    )}
  </div>
  <div class="option">
    <span class="icon pen" style:color="var(--{KINDS.writing.colour})"></span>
    <b>A writing exercise</b>
    {#if exercise}
      <div class="row">
        <select aria-label="Exercise" bind:value={() => exercise, (each) => (chosen = each)}>
          {#each exercises.value ?? [] as each (each.ref)}
            <option value={each}>{each.lesson}: {each.title}</option>
          {/each}
        </select>
        <button
          class="button"
          disabled={busy}
          onclick={() => start({ kind: "writing", title: exercise.title, exercise: exercise.ref })}
        >
          Set this exercise
        </button>
      </div>
    {:else}
      <span class="soft">Add a lesson to the class, and any of its exercises can be set here.</span>
    {/if}
  </div>
  <p class="soft">Pupils see nothing until you publish it.</p>
</Dialog>

<style>
  .option {
    display: grid;
    grid-template-columns: auto 1fr;
    align-content: start;
    gap: 0 var(--s3);
    padding: var(--s4);
    border: 1px solid var(--line);
    border-radius: var(--radius);

    &:is(button):hover {
      background: var(--well);
    }
    .icon {
      grid-row: span 2;
      font-size: 1.4rem;
    }
    .soft {
      font-size: 0.93rem;
    }
    select {
      flex: 1 1 10rem;
      width: 0;
    }
  }
</style>
