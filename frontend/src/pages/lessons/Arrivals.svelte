<!-- The class's answers to one step, as they arrive. This may be on the projector, so names and
     right answers stay hidden until the teacher asks for them. -->
<script lang="ts">
  import { answer } from "../../api/answer.svelte";
  import { api } from "../../api/client";
  import { count } from "../../words";
  import { watch } from "../classes/live.svelte";
  import Mark, { STATES } from "./Mark.svelte";
  import PupilWork, { type Opened } from "./PupilWork.svelte";
  import type { State, Tally } from "./types";

  interface Props {
    ref: string;
    classId: string;
    step: string;
    writing: boolean;
  }
  let { ref, classId, step, writing }: Props = $props();

  let changes = $state(0);
  let names = $state(false);
  let revealed = $state(false);
  let opened = $state.raw<Opened>();

  const tally = answer<Tally>()(
    () => ({ path: { ref, step_id: step }, changes }),
    ({ path }) => api.GET("/api/lessons/{ref}/steps/{step_id}/answers", { params: { path } }),
  );
  watch(
    () => classId,
    ["lesson answers", "lessons", "class"],
    async () => changes++,
  );

  const desks = $derived(tally.value?.desks ?? []);
  const troubles = $derived(desks.flatMap(({ trouble }) => trouble));
</script>

<section class="card stack" aria-label="The class’s answers">
  <header class="row">
    <h2>The class’s answers</h2>
    {#if !writing}<label>
        <input type="checkbox" bind:checked={revealed} /> Show right answers
      </label>{/if}
    <label><input type="checkbox" bind:checked={names} /> Show names</label>
  </header>
  {#if tally.value && !desks.length}
    <p class="soft">When pupils join the class, their answers will appear here.</p>
  {:else if tally.value && writing}
    {const { exercise } = $derived(tally.value)}
    <p class="row states">
      {#each Object.entries(STATES).toReversed() as [state, words] (state)}
        <span>
          <Mark state={state as State} />
          <b>{desks.filter((desk) => desk.state === state).length}</b>
          {words.toLowerCase()}
        </span>
      {/each}
      {#each new Set(troubles) as rule (rule)}
        <span class="soft">
          {rule}: {count(troubles.filter((each) => each === rule).length, "pupil")}
        </span>
      {/each}
    </p>
    {#if names}
      <ul class="row">
        {#each desks as { pupil, state } (pupil.id)}
          <li>
            <button
              class="button"
              disabled={state === "new"}
              onclick={() => (opened = { pupil, exercise })}
            >
              <Mark {state} />{pupil.name}
            </button>
          </li>
        {/each}
      </ul>
    {/if}
  {:else if tally.value}
    <div class="questions">
      {#each tally.value.questions as { prompt, options, waiting }, i (i)}
        <div>
          <h3>{prompt}</h3>
          <p class="soft">{desks.length - waiting.length} of {desks.length} answered</p>
          {#each options as { text, right, pupils }, j (j)}
            <p
              class={["votes", { right: right && revealed }]}
              style:--share={pupils.length / desks.length}
            >
              <span>
                {#if right && revealed}<Mark state="done" of="Right answer" />{/if}
                {text}
              </span>
              <b>{pupils.length}</b>
            </p>
            {#if names && pupils.length}<p class="soft">{pupils.join(", ")}</p>{/if}
          {/each}
          {#if names && waiting.length}<p class="soft">Waiting for {waiting.join(", ")}</p>{/if}
        </div>
      {/each}
    </div>
  {/if}
</section>

{#if opened}<PupilWork {classId} {...opened} onclose={() => (opened = undefined)} />{/if}

<style>
  section {
    gap: var(--s3);
    border-color: color-mix(in oklab, var(--texture) 45%, var(--card));
  }
  header {
    gap: var(--s2) var(--s4);
    font-size: 0.93rem;
  }
  h2 {
    margin-right: auto;
  }
  .states {
    gap: var(--s2) var(--s5);
  }
  .questions {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(18rem, 100%), 1fr));
    gap: var(--s5);

    > div {
      display: grid;
      align-content: start;
      gap: var(--s1);
    }
    .soft {
      font-size: var(--small);
    }
  }
  .votes {
    --fill: color-mix(in oklab, var(--texture) 35%, var(--card));
    display: flex;
    justify-content: space-between;
    gap: var(--s3);
    padding: var(--s2) var(--s3);
    border-radius: var(--radius-small);
    background: linear-gradient(var(--fill) 0 0) 0 / calc(var(--share) * 100%) 100% no-repeat
      var(--well);
    transition: background-size var(--ease);

    &.right {
      --fill: color-mix(in oklab, var(--good) 35%, var(--card));
    }
  }
</style>
