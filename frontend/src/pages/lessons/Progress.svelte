<!-- Who is stuck on which rule, and how far each pupil has got with each step. -->
<script lang="ts">
  import { api, data } from "../../api/client";
  import { count } from "../../words";
  import { watch } from "../classes/live.svelte";
  import { classPath } from "../classes/types";
  import Mark, { STATES } from "./Mark.svelte";
  import { nth } from "./nth";
  import PupilWork, { type Opened } from "./PupilWork.svelte";
  import type { ClassName, ClassProgress, State } from "./types";

  let { classroom, initial }: { classroom: ClassName; initial: ClassProgress } = $props();
  let progress = $derived(initial);
  const { pupils, lessons, stuck, personal } = $derived(progress);
  let opened = $state.raw<Opened>();

  watch(
    () => classroom.id,
    ["lesson answers", "lessons", "class"],
    async () => {
      const now = api.GET("/api/classes/{class_id}/lessons/progress", classPath(classroom.id));
      progress = await data<ClassProgress>(now);
    },
  );
</script>

<div class="page stack">
  <header>
    <a class="eyebrow" href="/classes/{classroom.id}/#lessons">‹ {classroom.title}</a>
    <h1>Progress in lessons</h1>
  </header>

  {#if !pupils.length || !lessons.length}
    <div class="card empty">
      <p>Once the class has pupils and a lesson, this page shows who needs help, and with what.</p>
      <a class="button primary" href="/classes/{classroom.id}/#lessons">Back to the class</a>
    </div>
  {:else}
    <h2>Who is stuck</h2>
    {#if !stuck.length}<p class="notice">Nobody is stuck just now.</p>{/if}
    <ul class="cards" aria-label="Who is stuck">
      {#each stuck as { rule, snags } (rule)}
        <li class="card">
          <h3 class="row">
            <Mark state="stuck" />{rule}
            <small class="soft">{count(new Set(snags.map((s) => s.pupil.id)).size, "pupil")}</small>
          </h3>
          <ul class="snags">
            {#each snags as { pupil, lesson, step, exercise }, i (i)}
              <li class="row spread">
                <span><b>{pupil.name}</b> <small class="soft" title={lesson}>{step}</small></span>
                {#if exercise}
                  <button
                    class="button"
                    aria-label="See the writing of {pupil.name}"
                    onclick={() => (opened = { pupil, exercise })}
                  >
                    See writing
                  </button>
                {:else}<small class="soft">a question</small>{/if}
              </li>
            {/each}
          </ul>
        </li>
      {/each}
    </ul>

    <h2>Everyone, step by step</h2>
    <div class="card sheet-of-marks">
      <table>
        <thead>
          <tr>
            <th scope="col">Pupil</th>
            {#each lessons as { ref, title, overall } (ref)}
              <th scope="col">
                <a href="/lessons/{ref}/">{title}</a>
                <small class="soft">
                  {overall.filter((s) => s === "done").length} of {pupils.length} finished
                </small>
              </th>
            {/each}
            {#if personal.some(Boolean)}<th scope="col">Their own lesson</th>{/if}
          </tr>
        </thead>
        <tbody>
          {#each pupils as pupil, row (pupil.id)}
            <tr>
              <th scope="row">{pupil.name}</th>
              {#each lessons as { ref, states, steps, exercises } (ref)}
                <td>
                  {#each nth(states, row) as state, i (i)}
                    {const exercise = $derived(state === "new" ? null : exercises[i])}
                    <button
                      disabled={!exercise}
                      onclick={() => exercise && (opened = { pupil, exercise })}
                    >
                      <Mark {state} of={steps[i]} />
                    </button>
                  {/each}
                </td>
              {/each}
              {#if personal.some(Boolean)}<td class="soft">{personal[row]}</td>{/if}
            </tr>
          {/each}
        </tbody>
      </table>
    </div>
    <p class="row legend soft">
      {#each Object.entries(STATES) as [state, words] (state)}
        <span><Mark state={state as State} /> {words}</span>
      {/each}
      <span>
        Stuck is a wrong answer left standing, or an error that six changes have not mended.
      </span>
    </p>
  {/if}
</div>

{#if opened}<PupilWork
    classId={classroom.id}
    {...opened}
    onclose={() => (opened = undefined)}
  />{/if}

<style>
  .eyebrow {
    text-decoration: none;
  }
  h3 small {
    margin-left: auto;
    font-weight: 400;
  }
  .snags {
    max-height: 16rem;
    margin-top: var(--s2);
    overflow-y: auto;

    li {
      flex-wrap: nowrap;
      padding: var(--s1) 0;
      border-top: 1px solid var(--line);
      line-height: 1.25;
    }
    li > small {
      white-space: nowrap;
    }
  }
  span > small,
  th small {
    display: block;
    font-weight: 400;
  }
  .sheet-of-marks {
    justify-self: start;
    max-width: 100%;
    padding: var(--s2) 0;
    overflow-x: auto;
  }
  th,
  td {
    padding: var(--s1) var(--s4);
    text-align: left;
    white-space: nowrap;
  }
  th {
    font-weight: 600;
  }
  th:first-child {
    position: sticky;
    left: 0;
    background: var(--card);
  }
  thead th {
    min-width: 9rem;
    border: 0;
    font-size: 0.93rem;
    line-height: 1.25;
    vertical-align: bottom;
    white-space: normal;
  }
  td button {
    padding: var(--s1);

    &:disabled {
      cursor: default;
    }
  }
  .legend {
    gap: var(--s2) var(--s4);
    font-size: var(--small);
  }
</style>
