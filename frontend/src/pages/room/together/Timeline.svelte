<!-- Scrub back through the log, and name, restore or fork any moment of it. -->
<script lang="ts">
  import { answer } from "../../../api/answer.svelte";
  import { api, data } from "../../../api/client";
  import type { Room } from "../../../api/types";
  import { player } from "../../../sound/player.svelte";
  import Answered from "../../../ui/Answered.svelte";
  import { attempt } from "../../../ui/toasts.svelte";
  import PianoRoll from "../../../views/PianoRoll.svelte";
  import { moment as when } from "../../../words";
  import { getStudio } from "../studio.svelte";
  import type { Moment } from "../types";

  let { onclose }: { onclose: () => void } = $props();
  const track = $props.id();

  const NAME = "/api/rooms/{room_id}/history/{seq}/name";

  const studio = getStudio();
  let seq = $state(studio.state.seq);

  const at = (seq: number) => ({ params: { path: { room_id: studio.room.id, seq } } });
  const moment = answer<Moment>()(
    () => ({ seq }),
    ({ seq }) => api.GET("/api/rooms/{room_id}/history/{seq}", at(seq)),
  );
  const { versions } = $derived(studio.room);
  const named = $derived(versions.find((version) => version.seq === seq));
  let name = $derived(named?.name ?? "");
  const song = $derived(moment.value?.mix.song);
  const playing = $derived(player.isPlaying(track));

  function restore() {
    studio.connection.restore(seq);
    onclose();
  }

  async function fork() {
    const body = {
      title: `${named?.name ?? "Another version"}: ${studio.room.title}`.slice(0, 120),
    };
    const room = await data<Room>(
      api.POST("/api/rooms/{room_id}/history/{seq}/fork", { ...at(seq), body }),
    );
    location.assign(`/rooms/${room.id}/`);
  }

  async function vote() {
    const options = versions.slice(-6).map(({ name, seq }) => ({ label: name, seq, changes: [] }));
    const body = { question: "Which version shall we keep?", options };
    await api.POST("/api/rooms/{room_id}/polls", { ...studio.path, body });
    onclose();
  }

  $effect(() => void (song && player.update(track, song)));
  $effect(() => () => player.isPlaying(track) && player.pause());
</script>

<div class="stack">
  <div class="scrubber">
    <button
      class="button primary round"
      aria-label="{playing ? 'Pause' : 'Listen to'} this step"
      disabled={!song?.parts.length}
      onclick={() => (playing ? player.pause() : song && player.play(track, song, true))}
    >
      <span class="icon {playing ? 'pause' : 'play'}"></span>
    </button>
    <input type="range" aria-label="Step" max={studio.state.seq} bind:value={seq} />
    <small class="soft">Step {seq} of {studio.state.seq}</small>
  </div>
  <Answered answer={moment}>
    {#snippet children({ entry, mix })}
      <p class="clip" aria-live="polite">
        {#if entry}
          <strong>{entry.name}</strong>
          {entry.words} <small class="soft">{when(entry.created)}</small>
        {:else}The room is empty.{/if}
      </p>
      <PianoRoll
        song={mix.song}
        height={150}
        sections={mix.spans.map(({ start, end, name }) => ({ start, end, label: name }))}
        position={playing ? player.position : undefined}
        onseek={(to) => player.seek(track, to)}
        {playing}
      />
    {/snippet}
  </Answered>
  {#if studio.room.standing !== "listener"}
    <form
      class="row"
      onsubmit={(event) => {
        event.preventDefault();
        void attempt(() => api.PUT(NAME, { ...at(seq), body: { name } }));
      }}
    >
      <input
        aria-label="Name for this version"
        placeholder="Name this version"
        maxlength="40"
        required
        disabled={studio.readonly}
        bind:value={name}
      />
      <button class="button" disabled={studio.readonly}>Name it</button>
      <button
        type="button"
        class="button"
        title="Start a room of your own from here"
        onclick={() => attempt(fork)}
      >
        <span class="icon git-fork"></span>Fork
      </button>
      <button
        type="button"
        class="button primary"
        disabled={studio.readonly || seq === studio.state.seq}
        onclick={restore}
      >
        Go back to this
      </button>
    </form>
    <small class="soft">
      Going back changes the song for everyone. It is one more step, so nothing is lost.
    </small>
  {/if}
  {#if versions.length}
    <div class="row" role="group" aria-label="Named versions">
      {#each versions as version (version.seq)}
        <button
          class="button small"
          aria-pressed={version.seq === seq}
          onclick={() => (seq = version.seq)}
        >
          {version.name}
        </button>
      {/each}
      {#if named && !studio.readonly}
        <button
          class="button small quiet soft"
          onclick={() => attempt(() => api.DELETE(NAME, at(seq)))}
        >
          Forget this name
        </button>
      {/if}
      {#if versions.length > 1 && !studio.readonly}
        <button class="button small quiet" onclick={() => attempt(vote)}>
          <span class="icon vote"></span>Vote between {versions.length > 6
            ? "the last six"
            : "these"}
        </button>
      {/if}
    </div>
  {/if}
</div>

<style>
  .scrubber {
    display: flex;
    align-items: center;
    gap: var(--s3);
  }
  input {
    flex: 1 1 9rem;
  }
  .scrubber small {
    min-width: 7rem;
    font-variant-numeric: tabular-nums;
    text-align: right;
  }
</style>
