<!-- Comments on bars. A new one goes on the selected bar, or else where the music is. -->
<script lang="ts">
  import { api } from "../../../api/client";
  import { player } from "../../../sound/player.svelte";
  import Avatar from "../../../ui/Avatar.svelte";
  import { attempt } from "../../../ui/toasts.svelte";
  import NumberBox from "../NumberBox.svelte";
  import { type Playback, TRACK } from "../playback.svelte";
  import { getStudio } from "../studio.svelte";

  let { playback }: { playback: Playback } = $props();

  const studio = getStudio();
  let words = $state("");
  let box: HTMLInputElement;

  const spans = $derived(studio.state.mix?.spans ?? []);
  const bar = $derived(Math.max(1, studio.bars?.[0] ?? studio.span?.first_bar ?? 1));
  const comments = $derived(
    studio.room.comments.map((comment) => {
      const span = spans.find(
        ({ section, bars }) => section === comment.section && comment.bar <= bars,
      );
      return { ...comment, span, bar: comment.bar + (span?.first_bar ?? 1) - 1 };
    }),
  );

  export function show() {
    box.focus();
  }

  function select(bar?: number) {
    studio.bars = bar ? [bar, bar] : undefined;
  }

  function catchBar() {
    const heard = playback.song?.bars.find(({ end }) => (playback.position ?? Infinity) < end);
    if (heard && !studio.bars) select(heard.number);
  }

  function visit(bar: number) {
    select(bar);
    player.seek(TRACK, playback.song?.bars.find(({ number }) => number === bar)?.start ?? 0);
  }

  async function send() {
    const span = spans.findLast(({ first_bar }) => first_bar <= bar);
    if (!span) return;
    const body = { section: span.section, bar: bar - span.first_bar + 1, words };
    await api.POST("/api/rooms/{room_id}/comments", { ...studio.path, body });
    words = "";
  }

  function remove(comment_id: number) {
    const params = { path: { room_id: studio.room.id, comment_id } };
    return api.DELETE("/api/rooms/{room_id}/comments/{comment_id}", { params });
  }
</script>

<section aria-label="Comments">
  <h2>Comments</h2>
  <form
    onsubmit={(event) => {
      event.preventDefault();
      void attempt(send);
    }}
  >
    <label class="soft">
      Bar <NumberBox
        value={bar}
        min={1}
        max={playback.song?.bars.at(-1)?.number ?? 1}
        onchange={select}
      />
    </label>
    <input
      bind:this={box}
      aria-label="Your comment"
      placeholder="Say something"
      maxlength="300"
      required
      bind:value={words}
      onfocus={catchBar}
    />
    <button class="button round" aria-label="Send the comment">
      <span class="icon send"></span>
    </button>
  </form>
  <ul aria-live="polite">
    {#each comments.toReversed() as comment (comment.id)}
      <li class={{ selected: comment.span && comment.bar === studio.bars?.[0] }}>
        <Avatar {...comment.author} />
        <div>
          <small class="soft">
            <strong>{comment.author.name}</strong>
            {#if comment.span}
              on <button onclick={() => visit(comment.bar)}>
                bar {comment.bar}, {comment.span.name}
              </button>
            {:else}on a bar that has gone{/if}
          </small>
          <p>{comment.words}</p>
        </div>
        {#if studio.hosting || comment.author.id === studio.room.you}
          <button
            class="button quiet round soft"
            aria-label="Clear the comment by {comment.author.name}"
            onclick={() => attempt(() => remove(comment.id))}
          >
            <span class="icon x"></span>
          </button>
        {/if}
      </li>
    {/each}
  </ul>
</section>

<style>
  section {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--s2);
  }
  form {
    display: flex;
    align-items: center;
    gap: var(--s1);
  }
  label {
    font-size: var(--small);
    white-space: nowrap;
  }
  label :global(input) {
    width: 3.3rem;
    padding: 0 0 0 var(--s2);
  }
  form > input {
    flex: 1;
    width: 0;
  }
  ul {
    max-height: 24rem;
    overflow-y: auto;
  }
  li {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr) auto;
    gap: var(--s2);
    padding: var(--s1);
    border-radius: var(--radius-small);
    font-size: 0.93rem;
    line-height: 1.35;
  }
  .selected {
    background: var(--well);
  }
  small button {
    text-decoration: underline;
  }
  strong {
    color: var(--ink);
  }
</style>
