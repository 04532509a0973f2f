<!-- Choose pieces to learn from, and how. -->
<script lang="ts">
  import { SvelteSet } from "svelte/reactivity";

  import { api, data } from "../../api/client";
  import { Library } from "../../api/library.svelte";
  import type { Style, StyleSummary } from "../../api/types";
  import Dialog from "../../ui/Dialog.svelte";
  import { reason } from "../../ui/toasts.svelte";
  import { count } from "../../words";
  import PiecePicker from "../library/PiecePicker.svelte";
  import Uploader from "../library/Uploader.svelte";

  let { builtIn, onclose }: { builtIn: StyleSummary[]; onclose: () => void } = $props();
  const library = new Library();
  const songs = new SvelteSet<string>();
  let files = $state.raw<File[]>([]);
  let sending = $state(false);
  let problem = $state("");
  void library.load();

  const chosen = $derived(
    [songs.size && count(songs.size, "song"), files.length && count(files.length, "file")]
      .filter(Boolean)
      .join(" and "),
  );

  function toggle(song: string) {
    if (!songs.delete(song)) songs.add(song);
  }

  async function start(event: SubmitEvent & { currentTarget: HTMLFormElement }) {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    for (const song of songs) form.append("songs", song);
    for (const file of files) form.append("files", file);
    sending = true;
    try {
      const most = library.listing?.most_bytes ?? Infinity;
      if (files.reduce((sum, { size }) => sum + size, 0) > most) {
        throw new Error(`These files come to over ${most >> 20} MB. Zip them, or choose fewer.`);
      }
      const { ref } = await data<Style>(api.POST("/api/styles", { body: form as never }));
      location.assign(`/rules/${ref}/`);
    } catch (error) {
      [problem, sending] = [reason(error), false];
    }
  }
</script>

<Dialog title="Learn a style" wide {onclose}>
  <Uploader
    {library}
    title="Bring pieces in the style"
    hint="Drop many files here, or a zip. The more there are, the truer the rules."
    onfiles={(more) => (files = [...files, ...more])}
  />
  <PiecePicker {library} suits={({ facts }) => facts.pitched.length > 0}>
    {#snippet action({ song, title })}
      <button
        class={["button", { primary: songs.has(song) }]}
        aria-label="Learn from {title}"
        aria-pressed={songs.has(song)}
        onclick={() => toggle(song)}
      >
        <span class="icon {songs.has(song) ? 'check' : 'plus'}"></span>Use
      </button>
    {/snippet}
  </PiecePicker>
  <form class="stack" onsubmit={start}>
    <details>
      <summary class="soft">More pieces, and how to learn</summary>
      <div class="row sources">
        {#each builtIn as { ref, title } (ref)}
          <label><input type="checkbox" name="built_in" value={ref} /> {title}</label>
        {/each}
      </div>
      <div class="method">
        <label class="field">
          Rules on one chord <input
            type="number"
            name="rules"
            min="1"
            max="50"
            value="20"
            required
          />
        </label>
        <label class="field">
          Rules on what follows <input
            type="number"
            name="sequence_rules"
            min="1"
            max="50"
            value="40"
            required
          />
        </label>
        <label class="field">
          Chords in a row <input type="number" name="n" min="2" max="4" value="3" required />
        </label>
        <label class="field">
          Teacher
          <select name="teacher">
            <option value="balanced">Most useful first</option>
            <option value="staircase">Simplest first</option>
          </select>
        </label>
        <label class="field">
          Student’s lifting
          <select name="lifting">
            <option value="shannon">Shannon</option>
            <option value="least-squares">Least squares</option>
          </select>
        </label>
      </div>
    </details>
    {#if problem}<p class="notice error" role="alert">{problem}</p>{/if}
    <div class="row">
      <input name="title" aria-label="Style name" value="My style" maxlength="120" required />
      {#if files.length}
        <button type="button" class="button quiet" onclick={() => (files = [])}>Clear files</button>
      {/if}
      <button class="button primary" disabled={sending}>
        {#if sending}<span class="icon spinner"></span>{/if}
        Learn{chosen && ` from ${chosen}`}
      </button>
    </div>
  </form>
</Dialog>

<style>
  summary,
  label {
    font-size: 0.93rem;
  }
  .sources {
    gap: var(--s4);
    margin: var(--s3) 0;
  }
  .method {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(12rem, 1fr));
    gap: var(--s3);
  }
  [name="title"] {
    flex: 1 1 10rem;
  }
</style>
