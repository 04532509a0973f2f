<!-- One upload: how far it has got, and what became of each file. -->
<script lang="ts">
  import { answer } from "../../api/answer.svelte";
  import { api } from "../../api/client";
  import type { FileResult, Upload } from "../../api/upload.svelte";
  import Choices from "../../ui/Choices.svelte";
  import Confirm from "../../ui/Confirm.svelte";
  import { attempt } from "../../ui/toasts.svelte";
  import { count } from "../../words";
  import UploadedFile from "./UploadedFile.svelte";

  let { upload, onclear }: { upload: Upload; onclear: () => void } = $props();

  const PAGE = 50;
  const FRESH_FOR = 15 * 60_000;
  const STATES = { added: "Added", duplicate: "Duplicates", refused: "Refused" } as const;
  type State = keyof typeof STATES;

  let filter = $state<State | "all">("all");
  let offset = $derived(filter && 0); // another filter starts from its first page
  let asking = $state(false);
  // Results from an earlier sitting, or above a search, are folded so that the songs have the page.
  const searched = new URLSearchParams(location.search).has("q");
  // svelte-ignore state_referenced_locally
  let folded = $state(
    !!upload.view.created && (searched || Date.now() - Date.parse(upload.view.created) > FRESH_FOR),
  );

  const { view, busy, sending, problem } = $derived(upload);
  const { files: tally } = $derived(view);
  const done = $derived(tally.added + tally.duplicate + tally.refused);
  const total = $derived(done + tally.waiting + view.unsent);
  const present = $derived((Object.keys(STATES) as State[]).filter((state) => tally[state]));
  const shown = $derived(present.find((each) => each === filter));
  const listed = $derived(shown ? tally[shown] : done);
  const lone = $derived(total === 1 && done === 1);
  const open = $derived(done > 1 ? !folded : done > 0);
  const troubled = $derived(problem || tally.refused || (!busy && done < total));

  const files = answer<FileResult[]>()(
    () => (open ? { state: shown, offset, tally } : undefined),
    ({ state, offset }) =>
      api.GET("/api/uploads/{upload_id}/files", {
        params: { ...upload.path, query: { state, offset, limit: PAGE } },
      }),
  );

  function status(): string {
    if (busy) return total > 1 ? `Read ${done} of ${count(total, "file")}` : "Reading…";
    const unsent = view.unsent && !problem;
    return [
      problem,
      done && `${count(view.songs, "song")} added.`,
      tally.duplicate && `${count(tally.duplicate, "file")} held music that you already have.`,
      tally.refused && `${count(tally.refused, "file")} could not be used.`,
      tally.waiting && `${count(tally.waiting, "file")} not yet read.`,
      unsent && `${count(view.unsent, "file")} not sent: add them again, and none is doubled.`,
      !total && "It had no files but hidden ones.",
    ]
      .filter(Boolean)
      .join(" ");
  }

  const clear = () => upload.clear().then(onclear);
</script>

<section class={["upload", { lone }]} aria-label="Upload of {view.title}">
  {#if !lone || !files.value}
    <header>
      <span class="icon {busy ? 'spinner' : troubled ? 'alert' : 'check'}"></span>
      <p role={problem ? "alert" : "status"}><strong>{view.title}</strong> {status()}</p>
      {#if busy}
        <button
          class="button small"
          disabled={!view.created}
          onclick={() => attempt(() => upload.setReading(false))}
        >
          Cancel
        </button>
      {:else if tally.waiting}
        <button class="button small" onclick={() => attempt(() => upload.setReading(true))}>
          Carry on
        </button>
      {/if}
      {#if done > 1}
        <button
          class="button quiet small"
          aria-expanded={!folded}
          onclick={() => (folded = !folded)}
        >
          Files<span class="icon {folded ? 'down' : 'up'}"></span>
        </button>
      {/if}
    </header>
  {/if}
  {#if !busy}
    <button
      class="button quiet round clear"
      aria-label="Clear the results of {view.title}"
      onclick={() =>
        tally.waiting || (tally.duplicate && !lone) ? (asking = true) : attempt(clear)}
    >
      <span class="icon x"></span>
    </button>
  {/if}
  <div class="body">
    {#if busy && total > 1}
      <progress value={done} max={total} aria-label="Files read"></progress>
      <p class="soft">
        {sending
          ? `Keep this page open: ${count(view.unsent, "file")} still to send.`
          : "You can leave this page. The reading goes on."}
      </p>
    {/if}
    {#if open && (present.length > 1 || tally.duplicate > 1)}
      <div class="row spread">
        <Choices
          label="Show files"
          options={{
            all: "All",
            ...Object.fromEntries(present.map((each) => [each, `${STATES[each]} ${tally[each]}`])),
          }}
          bind:value={filter}
        />
        {#if tally.duplicate > 1}
          <button class="button small" onclick={() => attempt(() => upload.keepBoth())}>
            Keep all {tally.duplicate} duplicates
          </button>
        {/if}
      </div>
    {/if}
    {#if files.value}
      {#key files.question?.offset}
        <ul aria-label="Files">
          {#each files.value.filter((file) => file.state !== "waiting") as file (file.id)}
            <UploadedFile {file} {upload} />
          {/each}
        </ul>
      {/key}
    {/if}
    {#if open && (listed > PAGE || offset)}
      <div class="row end soft">
        {offset + 1}–{Math.min(offset + PAGE, listed)} of {listed}
        <button class="button small" disabled={!offset} onclick={() => (offset -= PAGE)}>
          Previous
        </button>
        <button
          class="button small"
          disabled={offset + PAGE >= listed}
          onclick={() => (offset += PAGE)}
        >
          Next
        </button>
      </div>
    {/if}
  </div>
</section>

{#if asking}
  <Confirm
    title="Clear these results?"
    consequence="Its songs stay in your library. Its duplicates and unread files are let go."
    verb="Clear"
    action={clear}
    onclose={() => (asking = false)}
  />
{/if}

<style>
  .upload {
    display: grid;
    flex: none;
    grid-template-columns: minmax(0, 1fr) auto;
    padding: var(--s2) var(--s2) var(--s2) var(--s4);
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--card);
    font-size: 0.93rem;
  }
  header {
    display: flex;
    align-items: center;
    gap: var(--s3);
    padding: var(--s1) var(--s2) var(--s1) 0;

    p {
      flex: 1;
      min-width: 0;
    }
  }
  strong {
    display: block;
  }
  .clear {
    grid-area: 1 / 2;
    align-self: center;
  }
  .body {
    display: grid;
    grid-column: 1 / -1;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--s2);
    padding-right: var(--s2);
  }
  .body:has(*) {
    margin-top: var(--s2);
  }
  .lone:not(:has(header)) .body {
    grid-area: 1 / 1;
    margin-top: 0;
  }
  .body > :is(p, .end) {
    font-size: var(--small);
  }
  progress {
    width: 100%;
    accent-color: var(--texture);
  }
  ul {
    max-height: min(17rem, 32dvh);
    overflow-y: auto;
  }
</style>
