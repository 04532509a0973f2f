<!-- Choose pieces to learn from, and how: for a new style, or to add to one. -->
<script lang="ts">
  import { SvelteSet } from "svelte/reactivity";

  import { api, data } from "../../api/client";
  import { Library } from "../../api/library.svelte";
  import type { Method, Style } from "../../api/types";
  import Dialog from "../../ui/Dialog.svelte";
  import { reason } from "../../ui/toasts.svelte";
  import { count } from "../../words";
  import PiecePicker from "../library/PiecePicker.svelte";
  import Uploader from "../library/Uploader.svelte";
  import MethodFields from "./MethodFields.svelte";

  let { style, method, onclose }: { style?: Style; method: Method; onclose: () => void } = $props();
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
      const body = form as never;
      const { ref } = await data<Style>(
        style
          ? api.POST("/api/styles/{ref}/pieces", { params: { path: { ref: style.ref } }, body })
          : api.POST("/api/styles", { body }),
      );
      location.assign(`/rules/${ref}/`);
    } catch (error) {
      [problem, sending] = [reason(error), false];
    }
  }
</script>

<Dialog title={style ? `Add pieces to ${style.title}` : "Learn a style"} wide {onclose}>
  <Uploader
    {library}
    title="Bring pieces in the style"
    hint="Drop many files here, or a zip. The more there are, the truer the rules."
    onfiles={(more) => (files = [...files, ...more])}
  />
  {#if files.length}
    <p class="files">
      <span class="clip soft">{files.map(({ name }) => name).join(", ")}</span>
      <button class="button quiet" onclick={() => (files = [])}>Clear</button>
    </p>
  {/if}
  <PiecePicker {library} having="pitched">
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
    <MethodFields {method} />
    {#if problem}<p class="notice error" role="alert">{problem}</p>{/if}
    <div class="row">
      <input
        name="title"
        aria-label="Style name"
        value={style?.title ?? "My style"}
        maxlength="120"
        required
      />
      <button class="button primary" disabled={sending}>
        {#if sending}<span class="icon spinner"></span>{/if}
        {style ? "Learn again" : "Learn"}{chosen && ` ${style ? "with" : "from"} ${chosen}`}
      </button>
    </div>
  </form>
</Dialog>

<style>
  .files {
    display: flex;
    align-items: center;
    justify-content: space-between;
  }
  [name="title"] {
    flex: 1 1 10rem;
  }
</style>
