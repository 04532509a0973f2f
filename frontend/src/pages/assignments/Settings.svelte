<!-- An assignment's instructions, deadline and terms. Each saves as it is changed. -->
<script lang="ts">
  import { api } from "../../api/client";
  import Confirm from "../../ui/Confirm.svelte";
  import { reason, toasts } from "../../ui/toasts.svelte";
  import Moment from "./Moment.svelte";
  import Prose from "./Prose.svelte";
  import type { Teaching } from "./teaching.svelte";
  import type { Changes } from "./types";

  let { teaching }: { teaching: Teaching } = $props();
  const { facts, classroom } = $derived(teaching);
  // On its own, so that a refresh of the rest leaves alone what is being typed.
  const instructions = $derived(facts.instructions);
  let deleting = $state(false);

  /** Goes up with each refusal, to put the fields back as they really are. */
  let refusals = $state(0);

  function save(changes: Changes) {
    teaching.change(changes).catch((error) => {
      toasts.show(reason(error));
      refusals++;
    });
  }

  async function remove() {
    await api.DELETE("/api/assignments/{assignment_id}", teaching.path());
    location.assign(`/classes/${classroom.id}/#assignments`);
  }
</script>

<section class="card" aria-label="Settings">
  <div class="field">
    <label for="instructions">What to tell the class</label>
    <Prose
      id="instructions"
      rows={5}
      value={instructions}
      onchange={({ currentTarget }) => save({ instructions: currentTarget.value })}
    />
    <div class="row">
      {#if facts.published}
        <button class="button quiet soft" onclick={() => save({ published: false })}>
          Unpublish
        </button>
      {/if}
      <button class="button quiet soft" onclick={() => (deleting = true)}>
        <span class="icon trash"></span>Delete this assignment
      </button>
    </div>
  </div>
  {#key refusals}
    <div class="terms">
      <Moment
        label="Due"
        value={facts.due}
        zone={classroom.time_zone}
        onchange={(due) => teaching.change({ due })}
      />
      <label class="row">
        Pass at
        <input
          type="number"
          aria-label="Pass mark"
          min="0"
          max={facts.points}
          value={facts.pass_mark}
          onchange={({ currentTarget: { value } }) => save({ pass_mark: value ? +value : null })}
        />
        of {facts.points} points
      </label>
      <div class="row">
        <label class="row">
          <input
            type="checkbox"
            checked={facts.accepts_late}
            onchange={({ currentTarget }) => save({ accepts_late: currentTarget.checked })}
          />
          Accept late work{facts.accepts_late ? ", with a penalty of" : ""}
        </label>
        {#if facts.accepts_late}
          <input
            type="number"
            aria-label="Per cent taken off late work"
            min="0"
            max="100"
            value={facts.late_penalty}
            onchange={({ currentTarget }) => save({ late_penalty: +currentTarget.value })}
          />%
        {/if}
      </div>
      <label class="row">
        <input
          type="checkbox"
          checked={facts.resubmission}
          onchange={({ currentTarget }) => save({ resubmission: currentTarget.checked })}
        />
        Pupils may hand in again until it is due
      </label>
      {#if facts.kind === "rules"}
        <label class="row">
          <input
            type="checkbox"
            disabled={!!facts.published}
            checked={facts.labels === "names"}
            onchange={({ currentTarget }) =>
              save({ labels: currentTarget.checked ? "names" : "numbers" })}
          />
          Name the bars (G7), instead of giving numbers (2, 5, 7, 11)
        </label>
      {/if}
    </div>
  {/key}
</section>

{#if deleting}
  <Confirm
    title="Delete {facts.title}?"
    consequence="Every pupil’s answers, hand-ins and marks for it go too. This cannot be undone."
    verb="Delete"
    action={remove}
    onclose={() => (deleting = false)}
  />
{/if}

<style>
  section {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(24rem, 100%), 1fr));
    align-items: start;
    gap: var(--s4) var(--s6);
  }
  .terms {
    display: grid;
    gap: var(--s3);
    font-size: 0.93rem;
  }
  label.row {
    flex-wrap: nowrap;
  }
  [type="number"] {
    width: 5rem;
  }
</style>
