<!-- A pupil's choice of the room to hand in. -->
<script lang="ts">
  import { answer } from "../../api/answer.svelte";
  import { api } from "../../api/client";
  import type { components } from "../../api/schema";
  import Answered from "../../ui/Answered.svelte";
  import { attempt } from "../../ui/toasts.svelte";
  import { moment } from "../../words";
  import type { Classroom } from "../classes/types";

  let { classroom, handIn }: { classroom: Classroom; handIn: (room: string) => Promise<void> } =
    $props();
  let looks = $state(0);
  let busy = $state(false);

  const rooms = answer<components["schemas"]["RoomSummary"][]>()(
    () => ({ looks }),
    () => api.GET("/api/rooms"),
  );

  async function send(room: string) {
    busy = true;
    await attempt(() => handIn(room));
    busy = false;
  }
</script>

<svelte:window onfocus={() => looks++} />

<section class="card stack">
  <header>
    <h2>Choose the room to hand in</h2>
    <p class="soft">
      Your teacher gets a copy of it as it is now, with who did what. In a group, each of you hands
      it in.
    </p>
  </header>
  {#if classroom.previewing}
    <p class="notice">A pupil would see their own rooms here, and their group’s.</p>
  {:else}
    <Answered answer={rooms}>
      {#snippet children(found)}
        {#each found as { id, title, members, updated } (id)}
          <div class="row spread">
            <div>
              <h3><a href="/rooms/{id}/">{title}</a></h3>
              <small class="soft">
                {members.map(({ name }) => name).join(", ")} · changed {moment(updated)}
              </small>
            </div>
            <button
              class="button primary"
              aria-label="Hand in {title}"
              disabled={busy}
              onclick={() => send(id)}
            >
              Hand this in
            </button>
          </div>
        {:else}
          <p>You are not in a room yet. <a href="/rooms/">Make one</a>, then come back here.</p>
        {/each}
      {/snippet}
    </Answered>
  {/if}
</section>
