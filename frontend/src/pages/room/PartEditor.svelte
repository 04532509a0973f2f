<!-- One written part. It never changes which, so notes that are saved as it closes still find it. -->
<script lang="ts">
  import { untrack } from "svelte";

  import { api } from "../../api/client";
  import { attempt, toasts } from "../../ui/toasts.svelte";
  import { idOf, type Note } from "../../views/editors/notes";
  import Writer from "../../views/editors/Writer.svelte";
  import { put } from "./changes";
  import Instrument from "./Instrument.svelte";
  import { type Playback, TRACK } from "./playback.svelte";
  import { getStudio } from "./studio.svelte";
  import Claim from "./together/Claim.svelte";

  let { id: given, playback }: { id: string; playback: Playback } = $props();

  const studio = getStudio();
  const [id, { sectionId }] = [untrack(() => given), studio];
  const place = `parts/${id}`;

  const part = $derived(studio.arrangement.sections[sectionId]?.parts[id]);
  const written = $derived(part?.notes ?? {});
  const notes = $derived(Object.values(written));
  const locked = $derived(studio.locked(place));
  const { span } = $derived(studio);
  const track = $derived(studio.state.mix?.tracks.find(({ name }) => name === span?.tracks[id]));

  const at = (path: string, to: unknown) => studio.at(place + path, to, sectionId);

  function write(added: Note[], removed: Note[]) {
    const gone = new Set(removed.map(idOf));
    const old = Object.entries(written).filter(([, note]) => gone.has(idOf(note)));
    const writing: Record<string, Note | null> = Object.fromEntries(old.map(([k]) => [k, null]));
    for (const note of added) {
      // Two people who write the same note write it once. One that has changed key keeps its name.
      let key = idOf(note).replace(" ", ":");
      while (written[key] && writing[key] !== null) key += "_";
      writing[key] = note;
    }
    studio.edit(...Object.entries(writing).map(([key, note]) => at(`/notes/${key}`, note)));
  }

  /** The mixer knows a part by its name, so its settings are given to the new one. */
  function rename(old: string, name: string) {
    const settings = track && studio.arrangement.mixer[track.channel];
    const channel = track?.channel.replace(old, () => name) ?? "";
    studio.edit(at("/name", name), ...(settings ? [put(["mixer", channel], settings)] : []));
  }

  async function shelve() {
    const body = { section: sectionId, part: id };
    await api.POST("/api/rooms/{room_id}/shelf", { ...studio.path, body });
    toasts.show(`${part?.name} is on the shelf. Any section can take its fragments.`);
  }

  $effect(() => studio.touch(place));
</script>

{#if part && span && playback.song}
  {#if part.role === "lead" && studio.section.slots.melody}
    <p class="notice">
      The melody slot plays as well. Empty it and the rhythm slot, and the backing follows this
      tune.
    </p>
  {/if}
  <Writer
    {notes}
    drums={part.role === "drums"}
    role={part.role}
    program={track?.program ?? part.program}
    song={playback.song}
    track={TRACK}
    start={span.start}
    end={span.end}
    key={span.key}
    readonly={locked}
    onwrite={write}
  />
  <footer class="row">
    <input
      aria-label="Name of this part"
      maxlength="40"
      value={part.name}
      disabled={locked}
      onchange={({ currentTarget: { value } }) =>
        rename(part.name, value.trim().replace(/\s+/g, " ") || part.name)}
    />
    {#if track && part.role !== "drums"}<Instrument {track} />{/if}
    <span class="row end">
      <Claim {place} what={part.name} />
      <button
        class="button small"
        disabled={studio.readonly || !notes.length}
        onclick={() => attempt(shelve)}
      >
        Put it on the shelf
      </button>
      <button class="button small" disabled={locked} onclick={() => studio.edit(at("", null))}>
        <span class="icon trash"></span>Remove {part.name}
      </button>
    </span>
  </footer>
{/if}

<style>
  input {
    width: 9rem;
  }
  .end {
    margin-left: auto;
  }
</style>
