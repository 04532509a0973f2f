<!-- Pieces that can still be brought back. -->
<script lang="ts">
  import { answer } from "../../api/answer.svelte";
  import { api } from "../../api/client";
  import Answered from "../../ui/Answered.svelte";
  import Confirm from "../../ui/Confirm.svelte";
  import { attempt } from "../../ui/toasts.svelte";
  import { count, summary } from "../../words";
  import { restore } from "./shelves";
  import type { DeletedPiece } from "./types";

  let { days }: { days: number } = $props();

  const PAGE = 50;
  let offset = $state(0);
  let round = $state(0);
  let asking = $state(false);

  // One more than a page tells whether there is another.
  const deleted = answer<DeletedPiece[]>()(
    () => ({ offset, round }),
    ({ offset }) =>
      api.GET("/api/deleted-pieces", { params: { query: { offset, limit: PAGE + 1 } } }),
  );
  const any = $derived(offset > 0 || !!deleted.value?.length);

  const daysLeft = (until: string) => Math.ceil((Date.parse(until) - Date.now()) / 86_400_000);
  const bringBack = (id: string) => attempt(() => restore([id]).then(() => round++));
  const afresh = () => ([offset, round] = [0, round + 1]);
</script>

<div class="page stack">
  <a class="row soft back" href="/library/"><span class="icon left"></span>Library</a>
  <header class="row spread">
    <h1>Recently deleted</h1>
    {#if any}
      <div class="row">
        <button class="button" onclick={() => attempt(() => restore(null).then(afresh))}>
          Restore all
        </button>
        <button class="button" onclick={() => (asking = true)}>
          <span class="icon trash"></span>Delete all for good
        </button>
      </div>
    {/if}
  </header>
  <p class="soft">
    A song can be restored for {days} days, with its collections and sharing. Rooms, rankings and hand-ins
    that use it keep it even after that.
  </p>
  <Answered answer={deleted}>
    {#snippet children(pieces)}
      {#if pieces.length}
        <ul class="card">
          {#each pieces.slice(0, PAGE) as { piece, until } (piece.id)}
            <li>
              <div>
                <h3 class="clip">{piece.title}</h3>
                <p class="soft">
                  {summary(piece.facts)} · {count(Math.min(daysLeft(until), days), "day")} left
                </p>
              </div>
              <button
                class="button"
                aria-label="Restore {piece.title}"
                onclick={() => bringBack(piece.id)}
              >
                <span class="icon undo"></span>Restore
              </button>
            </li>
          {/each}
        </ul>
      {:else}
        <div class="empty card">
          <p>Nothing is here. Songs that you delete wait here in case you change your mind.</p>
          <a class="button" href="/library/">Back to the library</a>
        </div>
      {/if}
      <div class="row end">
        {#if offset}<button class="button" onclick={() => (offset -= PAGE)}>Newer</button>{/if}
        {#if pieces.length > PAGE}
          <button class="button" onclick={() => (offset += PAGE)}>Older</button>
        {/if}
      </div>
    {/snippet}
  </Answered>
</div>

{#if asking}
  <Confirm
    title="Delete these for good?"
    consequence="They and their files go, and cannot be restored."
    verb="Delete for good"
    action={() => api.DELETE("/api/deleted-pieces").then(afresh)}
    onclose={() => (asking = false)}
  />
{/if}

<style>
  .page {
    max-width: 50rem;
  }
  .back {
    text-decoration: none;
  }
  ul {
    margin-bottom: var(--s3);
    padding-block: var(--s2);
  }
  li {
    display: flex;
    align-items: center;
    gap: var(--s3);
    padding-block: var(--s3);

    & + & {
      border-top: 1px solid var(--line);
    }
    div {
      flex: 1;
      min-width: 0;
    }
    p {
      font-size: var(--small);
    }
  }
</style>
