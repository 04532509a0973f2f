<!-- Gives a class copies of ready lessons, or of the teacher's own. -->
<script lang="ts">
  import { answer } from "../../api/answer.svelte";
  import { api } from "../../api/client";
  import Answered from "../../ui/Answered.svelte";
  import Dialog from "../../ui/Dialog.svelte";
  import { reason } from "../../ui/toasts.svelte";
  import { count } from "../../words";
  import { copyLesson } from "./making";
  import type { Catalogue } from "./types";

  let { classId, onclose }: { classId: string; onclose: () => void } = $props();

  const catalogue = answer<Catalogue>()(
    () => true,
    () => api.GET("/api/lessons"),
  );
  const shelves = $derived([
    ...(catalogue.value?.courses ?? []),
    { title: "Your own", lessons: catalogue.value?.mine.filter((card) => !card.personal) ?? [] },
  ]);
  let ticked: Record<string, boolean> = $state({});
  let busy = $state(false);
  let problem = $state("");
  const chosen = $derived(
    shelves.flatMap(({ lessons }) => lessons).filter(({ ref }) => ticked[ref]),
  );

  async function add() {
    [busy, problem] = [true, ""];
    try {
      for (const { ref } of chosen) {
        await copyLesson(ref, classId);
        ticked[ref] = false;
      }
      onclose();
    } catch (error) {
      problem = reason(error);
    }
    busy = false;
  }
</script>

<Dialog title="Add lessons" wide {onclose}>
  <div class="shelves">
    <Answered answer={catalogue}>
      {#each shelves.filter(({ lessons }) => lessons.length) as { title, lessons } (title)}
        <div class="row spread">
          <h3>{title}</h3>
          <button
            class="button quiet"
            aria-label="Choose all of {title}"
            onclick={() => lessons.forEach(({ ref }) => (ticked[ref] = true))}
          >
            Choose all
          </button>
        </div>
        <ul>
          {#each lessons as card (card.ref)}
            <li>
              <label>
                <input type="checkbox" bind:checked={ticked[card.ref]} />
                <span><b>{card.title}</b> <small class="soft">{card.blurb}</small></span>
              </label>
            </li>
          {/each}
        </ul>
      {/each}
    </Answered>
  </div>
  {#if problem}<p class="notice error" role="alert">{problem}</p>{/if}
  <div class="row spread">
    <a href="/rules/">Or make one from a style’s rules</a>
    <button class="button primary" disabled={busy || !chosen.length} onclick={add}>
      {#if busy}<span class="icon spinner"></span>{/if}
      Add {chosen.length ? count(chosen.length, "lesson") : "lessons"}
    </button>
  </div>
</Dialog>

<style>
  .shelves {
    overflow-y: auto;

    > :global(.stack) {
      gap: var(--s2);
    }
  }
  ul {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(min(17rem, 100%), 1fr));
    gap: var(--s2);
  }
  label {
    display: flex;
    align-items: center;
    gap: var(--s3);
    height: 100%;
    padding: var(--s2) var(--s3);
    border: 1px solid var(--line);
    border-radius: var(--radius);
    line-height: 1.3;

    &:has(:checked) {
      border-color: var(--ink);
      background: var(--well);
    }
  }
  small {
    display: block;
  }
</style>
