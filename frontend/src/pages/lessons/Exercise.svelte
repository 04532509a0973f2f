<!-- Something to write, with feedback on every change. -->
<script lang="ts">
  import { untrack } from "svelte";

  import { count } from "../../words";
  import { Desk } from "./desk.svelte";
  import Faults from "./Faults.svelte";
  import Hear from "./Hear.svelte";
  import NotePad from "./NotePad.svelte";
  import Paper from "./Paper.svelte";
  import { noteName, playable, same, toggle } from "./phrases";
  import type { Task } from "./types";

  interface Props {
    ref: string;
    task: Task;
    byEar: boolean;
    onchecked: () => void;
    onovertaken: () => void;
  }
  let { ref, task, byEar, onchecked, onovertaken }: Props = $props();
  // svelte-ignore state_referenced_locally
  const desk = new Desk(ref, task, { checked: onchecked, overtaken: onovertaken });
  const track = $props.id();

  const { manuscript, choices } = desk.task;
  const { phrase } = manuscript;
  const feedback = $derived(desk.checked?.feedback);
  const faults = $derived(feedback?.faults ?? []);
  const errors = $derived(faults.filter(({ error }) => error).length);
  const ending = (chord: number[]) => desk.task.start.with(-1, chord);

  // A teacher's change to the marking arrives with the step.
  $effect(() => {
    const marked = task.checked;
    if (marked && marked.turn === untrack(() => desk.checked?.turn)) desk.checked = marked;
  });

  function choose(chord: number[]) {
    desk.write(ending(chord));
    toggle(track, playable(phrase, desk.pitch, desk.pitch.length - 3));
  }
</script>

<svelte:window
  onbeforeunload={(event) => (desk.saving || desk.problem) && event.preventDefault()}
/>

<div class="exercise">
  <section class="card stack" aria-label="Exercise">
    <header>
      <h2>{task.prompt}</h2>
      {#if task.source}<p class="soft">{task.source}, in {manuscript.key}</p>{/if}
    </header>
    <Paper
      {manuscript}
      pitch={desk.pitch}
      {faults}
      {byEar}
      desk={choices.length ? undefined : desk}
    >
      {#snippet tools()}
        {#if task.tune}<Hear song={task.tune} text="Hear the tune to match" />{/if}
        {#if !choices.length}
          <button class="button quiet" disabled={!desk.past.length} onclick={() => desk.undo()}>
            <span class="icon undo"></span>Undo
          </button>
          <button class="button quiet" onclick={() => desk.write(task.start)}>Start again</button>
        {/if}
      {/snippet}
      {#if choices.length}
        <ul class="choose" aria-label="Choices">
          {#each choices as chord, i (i)}
            <li>
              <Hear
                song={playable(phrase, ending(chord), byEar ? 0 : desk.pitch.length - 4)}
                text="Listen to choice {i + 1}"
                round
              />
              <button
                class="button"
                aria-pressed={same(chord, desk.pitch.at(-1))}
                onclick={() => choose(chord)}
              >
                Choice {i + 1}
                {#if !byEar}
                  <small class="soft">{chord.map((n) => noteName(manuscript, n)).join(" ")}</small>
                {/if}
              </button>
            </li>
          {/each}
        </ul>
      {:else}
        <NotePad {desk} />
      {/if}
    </Paper>
  </section>

  <aside class="stack" aria-busy={desk.saving}>
    <div class={["card verdict", { passed: feedback?.passed }]} role="status">
      {#if desk.problem}
        <h3><span class="icon offline"></span>Not saved</h3>
        <p>{desk.problem}</p>
        <button class="button" onclick={() => desk.save()}>Try again</button>
      {:else if feedback?.passed}
        <h3><span class="icon check"></span>That works!</h3>
        {#if faults.length}<p class="soft">There are no errors, only some advice.</p>{/if}
        {#if desk.checked?.original}
          <Hear song={playable(phrase, desk.checked.original)} text="Hear the original" />
        {/if}
      {:else if errors}
        <h3><span class="icon alert"></span>{count(errors, "thing")} to mend</h3>
        {#if faults.length > errors}
          <p class="soft">And {count(faults.length - errors, "piece")} of advice.</p>
        {/if}
      {:else if choices.length}
        <p class="soft">Listen to each choice, then press the one that you think is best.</p>
      {:else if desk.blanks.length}
        <h3>{count(desk.blanks.length, "note")} to write</h3>
        <p class="soft">{feedback ? "No errors so far." : "Each is checked as you write it."}</p>
      {:else}
        <p class="soft">Press Play and listen. Then change what sounds wrong.</p>
        <button class="button" onclick={() => desk.save()}>
          <span class="icon lightbulb"></span>Show me where
        </button>
      {/if}
      {#if feedback && !desk.problem}<small class="soft">
          {desk.saving ? "Saving…" : "Saved"}
        </small>{/if}
    </div>
    <Faults
      {faults}
      phrase={{ ...phrase, pitch: desk.pitch }}
      onfix={choices.length ? undefined : (pitch) => desk.saving || desk.write(pitch)}
    />
  </aside>
</div>

<style>
  .exercise {
    display: grid;
    grid-template-columns: minmax(0, 1fr) 21.5rem;
    align-items: start;
    gap: var(--s3);

    @media (width < 68rem) {
      grid-template-columns: minmax(0, 1fr);
    }
  }
  header p {
    font-size: var(--small);
  }
  aside {
    gap: var(--s2);
  }
  .verdict {
    position: relative;
    display: grid;
    justify-items: start;
    gap: var(--s2);
    padding: var(--s4);
    font-size: 0.93rem;

    h3 {
      display: flex;
      align-items: center;
      gap: var(--s2);
    }
    small {
      position: absolute;
      inset: var(--s4) var(--s4) auto auto;
    }
    &.passed {
      border-color: var(--good);
      background: color-mix(in oklab, var(--good) 9%, var(--card));

      h3 {
        color: var(--good);
        font-size: 1.15rem;
      }
    }
  }
  .choose {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(12rem, 1fr));
    gap: var(--s3);

    li {
      display: flex;
      align-items: center;
      gap: var(--s1);
    }
    button {
      flex: 1;
      flex-direction: column;
      gap: 0;
      min-height: 3.4rem;
      border-radius: var(--radius);
    }
    [aria-pressed="true"] {
      outline: 2px solid var(--ink);
    }
  }
</style>
