<!-- The rules in the order that the teacher chose them, beside the one that is open. -->
<script lang="ts">
  import { answer } from "../../api/answer.svelte";
  import { api } from "../../api/client";
  import type { Trace } from "../../api/types";
  import Answered from "../../ui/Answered.svelte";
  import Choices from "../../ui/Choices.svelte";
  import DownloadMenu from "../../ui/DownloadMenu.svelte";
  import { CHARTS, type Explorer, SCOPES } from "./explorer.svelte";
  import Knobs from "./Knobs.svelte";
  import MakeLesson from "./MakeLesson.svelte";
  import Rule from "./Rule.svelte";
  import Steps from "./Steps.svelte";
  import Students from "./Students.svelte";

  let { explorer }: { explorer: Explorer } = $props();
  const { ref, knobs, style } = $derived(explorer);

  const trace = answer<Trace>()(
    () => ({ query: { ...knobs, deviation: 0, seed: 0 }, asOf: style.updated }),
    ({ query }) => api.GET("/api/styles/{ref}/trace", { params: { path: { ref }, query } }),
  );
  const steps = $derived(trace.value?.steps ?? []);
  const rule = $derived(explorer.get("rule") ?? steps[0]?.id);
  let teaching = $state(false);
</script>

<div class="trace">
  <aside class="card stack" aria-label="The trace">
    <Choices
      label="What the rules look at"
      options={SCOPES}
      bind:value={() => knobs.scope, (scope) => explorer.open(null, { scope })}
    />
    <Knobs
      {knobs}
      stops={explorer.stops}
      onturn={(name, value) => explorer.adjust({ [name]: value })}
      onrebend={() => explorer.adjust({ seed: knobs.seed + 1 })}
    />
    <Answered answer={trace}>
      {#if steps.length}
        <button class="button" onclick={() => (teaching = true)}>
          <span class="icon pencil"></span>Make a lesson
        </button>
        <Steps {steps} chosen={rule} onchoose={(id) => explorer.open(id)} />
        <DownloadMenu
          url="/api/styles/{ref}/trace/download"
          query={knobs}
          formats={[...CHARTS]}
          label="Download the trace"
        />
      {:else}
        <p class="soft">
          {style.state === "done"
            ? "No rule is this easy and this useful. Turn a knob up."
            : "No rules yet."}
        </p>
      {/if}
    </Answered>
  </aside>
  <div class="stack">
    {#if rule}<Rule {explorer} {rule} />{/if}
    {#if trace.question}<Students {explorer} {steps} {rule} taught={trace.question.query} />{/if}
  </div>
</div>

{#if teaching}<MakeLesson {style} {steps} onclose={() => (teaching = false)} />{/if}

<style>
  .trace {
    display: grid;
    grid-template-columns: 21rem minmax(0, 1fr);
    align-items: start;
    gap: var(--s4);
  }
  aside {
    position: sticky;
    top: var(--s3);
    max-height: calc(100dvh - 2 * var(--s3));
    padding: var(--s4);
    overflow-y: auto;
  }
  @media (width < 56rem) {
    .trace {
      grid-template-columns: minmax(0, 1fr);
    }
    aside {
      position: static;
      max-height: none;
    }
  }
</style>
