<!-- Turns some rules of a trace into a lesson, and opens it for editing. -->
<script lang="ts">
  import { answer } from "../../api/answer.svelte";
  import { api, data } from "../../api/client";
  import type { Step, Style } from "../../api/types";
  import Dialog from "../../ui/Dialog.svelte";
  import { reason } from "../../ui/toasts.svelte";
  import { count } from "../../words";
  import type { Catalogue } from "../lessons/types";

  let { style, steps, onclose }: { style: Style; steps: Step[]; onclose: () => void } = $props();

  const [USUAL, MOST] = [4, 12];
  const catalogue = answer<Catalogue>()(
    () => true,
    () => api.GET("/api/lessons"),
  );

  let title = $derived(`Rules of ${style.title}`.slice(0, 120));
  // svelte-ignore state_referenced_locally
  let ticked = $state(steps.slice(0, USUAL).map(({ id }) => id));
  let classroom = $state<string | null>(null);
  let busy = $state(false);
  let problem = $state("");

  async function make(event: SubmitEvent) {
    event.preventDefault();
    [busy, problem] = [true, ""];
    const rules = steps.map(({ id }) => id).filter((id) => ticked.includes(id));
    try {
      const request = { params: { path: { ref: style.ref } }, body: { title, rules, classroom } };
      const lesson = await data<string>(api.POST("/api/styles/{ref}/lessons", request));
      location.assign(`/lessons/${lesson}/edit/`);
    } catch (error) {
      [busy, problem] = [false, reason(error)];
    }
  }
</script>

<Dialog title="Make a lesson" wide {onclose}>
  <form class="stack" onsubmit={make}>
    <p class="soft">
      Each rule becomes a step, with passages to hear, a question and something to write. You can
      change all of it afterwards.
    </p>
    <label class="field">Title <input required maxlength="120" bind:value={title} /></label>
    <ol aria-label="Rules">
      {#each steps as { id, title } (id)}
        <li>
          <label>
            <input
              type="checkbox"
              value={id}
              disabled={ticked.length >= MOST && !ticked.includes(id)}
              bind:group={ticked}
            />
            {title}
          </label>
        </li>
      {/each}
    </ol>
    {#if problem}<p class="notice error" role="alert">{problem}</p>{/if}
    <div class="row end">
      {#if catalogue.value?.teaching.length}
        <select aria-label="Who it is for" bind:value={classroom}>
          <option value={null}>For me</option>
          {#each catalogue.value.teaching as { id, title } (id)}<option value={id}>
              For {title}
            </option>{/each}
        </select>
      {/if}
      <button class="button primary" disabled={busy || !ticked.length}>
        {#if busy}<span class="icon spinner"></span>{/if}
        Make {count(ticked.length, "step")}
      </button>
    </div>
  </form>
</Dialog>

<style>
  ol {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(min(17rem, 100%), 1fr));
    max-height: 40dvh;
    overflow-y: auto;
    font-size: 0.93rem;
  }
  li label {
    display: flex;
    align-items: center;
    gap: var(--s2);
    padding: var(--s2) var(--s1);
    line-height: 1.25;
  }
</style>
