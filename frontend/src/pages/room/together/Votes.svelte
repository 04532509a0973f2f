<!-- The votes that are open. Once one is closed, the log tells who won. -->
<script lang="ts">
  import { api, data } from "../../../api/client";
  import type { Mix } from "../../../api/types";
  import { attempt } from "../../../ui/toasts.svelte";
  import Listen from "../../../views/Listen.svelte";
  import { count } from "../../../words";
  import { excerpt } from "../playback.svelte";
  import { getStudio } from "../studio.svelte";
  import type { Poll } from "../types";

  const POLL = "/api/rooms/{room_id}/polls/{poll_id}";

  const studio = getStudio();
  const { room } = $derived(studio);

  const at = (poll: Poll) => ({ params: { path: { room_id: room.id, poll_id: poll.id } } });

  function pick(poll: Poll, option: number, as: "vote" | "winner") {
    void attempt(() => api.PUT(`${POLL}/${as}`, { ...at(poll), body: { option } }));
  }

  async function hear(poll: Poll, option: number) {
    const params = { path: { ...at(poll).params.path, option } };
    return excerpt(await data<Mix>(api.GET(`${POLL}/options/{option}`, { params })), poll.section);
  }
</script>

{#each room.polls as poll (poll.id)}
  {const tallies = $derived(poll.options.map(({ voters }) => voters.length))}
  {const total = $derived(tallies.reduce((sum, n) => sum + n))}
  <section class="card" aria-label={poll.question}>
    <h2><span class="icon vote"></span>{poll.question}</h2>
    {#each poll.options as { label, voters }, option (option)}
      {const yours = $derived(voters.includes(room.you))}
      <div class="option">
        <Listen quiet what={label} load={() => hear(poll, option)} />
        <button
          class="ballot"
          aria-label="Vote for {label}, which has {count(voters.length, 'vote')}"
          aria-pressed={yours}
          style:--share="{total && (100 * voters.length) / total}%"
          onclick={() => pick(poll, option, "vote")}
        >
          <span class="clip">{yours ? "✓ " : ""}{label}</span><strong>{voters.length}</strong>
        </button>
      </div>
    {/each}
    {#if poll.goes_back}
      <small class="soft">The winner replaces the song as it is now, which stays in History.</small>
    {/if}
    <footer class="row">
      <small class="soft">{total} of {room.members.length} voted</small>
      {#if studio.hosting || poll.author === room.you}
        <button
          class="button quiet small"
          onclick={() => attempt(() => api.DELETE(POLL, at(poll)))}
        >
          Call it off
        </button>
        {#each poll.options as { label, voters }, option (option)}
          {#if total && voters.length === Math.max(...tallies) && !studio.readonly}
            <button class="button primary small" onclick={() => pick(poll, option, "winner")}>
              <span class="clip">Use {label}</span>
            </button>
          {/if}
        {/each}
      {/if}
    </footer>
  </section>
{/each}

<style>
  section {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--s1);
    padding: var(--s3);
    border: 2px solid var(--ink);
  }
  section + section {
    margin-top: var(--s3);
  }
  h2,
  .option {
    display: flex;
    align-items: center;
    gap: var(--s2);
  }
  h2 {
    padding: var(--s1);
    font-size: 1.1rem;
  }
  .ballot {
    --fill: color-mix(in oklab, var(--harmony) 25%, var(--card));
    display: flex;
    flex: 1;
    justify-content: space-between;
    gap: var(--s2);
    min-width: 0;
    padding: var(--s2) var(--s3);
    border: 1.5px solid var(--line);
    border-radius: var(--radius-small);
    background: linear-gradient(to right, var(--fill) var(--share), transparent 0);
  }
  .ballot:is(:hover, [aria-pressed="true"]) {
    border-color: var(--ink);
  }
  footer small {
    margin: 0 auto 0 var(--s1);
  }
  footer .primary {
    max-width: 100%;
  }
</style>
