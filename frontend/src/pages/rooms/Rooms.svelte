<script lang="ts">
  import { api } from "../../api/client";
  import { openRoom, roomPath } from "../../api/rooms";
  import type { RoomSummary as Room } from "../../api/types";
  import Avatar from "../../ui/Avatar.svelte";
  import Confirm from "../../ui/Confirm.svelte";
  import SavedCard from "../../ui/SavedCard.svelte";
  import { attempt } from "../../ui/toasts.svelte";

  let { rooms }: { rooms: Room[] } = $props();
  let doomed = $state.raw<Room>();

  async function drop(room: Room) {
    if (room.owner === room.you) await api.DELETE("/api/rooms/{room_id}", roomPath(room.id));
    else {
      const path = { room_id: room.id, person_id: room.you };
      await api.DELETE("/api/rooms/{room_id}/members/{person_id}", { params: { path } });
    }
    rooms = rooms.filter(({ id }) => id !== room.id);
  }
</script>

<div class="page stack">
  <header class="row spread">
    <h1>Rooms</h1>
    <button class="button primary" onclick={() => attempt(() => openRoom("Untitled song"))}>
      <span class="icon plus"></span>New room
    </button>
  </header>
  {#if rooms.length}
    <ul class="cards">
      {#each rooms as room (room.id)}
        {const verb = $derived(room.owner === room.you ? "Delete" : "Leave")}
        <SavedCard
          title={room.title}
          href="/rooms/{room.id}/"
          updated={room.updated}
          {verb}
          ondrop={() => (doomed = room)}
        >
          <span class="people">
            {#each room.members.slice(0, 8) as member (member.id)}<Avatar {...member} />{/each}
          </span>
        </SavedCard>
      {/each}
    </ul>
  {:else}
    <div class="card empty">
      <h2>No rooms yet</h2>
      <p>
        A room is where you make a song, from fragments of others and from your own notes, alone or
        with anyone you send its link to. Open a new one, or begin with a mashup that already works.
      </p>
      <a class="button" href="/">Try the ready mashup</a>
    </div>
  {/if}
</div>

{#if doomed}
  {const room = $derived(doomed)}
  {const own = $derived(room.owner === room.you)}
  <Confirm
    title="{own ? 'Delete' : 'Leave'} {room.title}?"
    consequence={own
      ? "Its song and its history are gone for everyone in it. This cannot be undone."
      : "You will need its link to come back."}
    verb={own ? "Delete" : "Leave"}
    action={() => drop(room)}
    onclose={() => (doomed = undefined)}
  />
{/if}

<style>
  .people {
    display: flex;
  }
</style>
