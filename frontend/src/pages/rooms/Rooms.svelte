<script lang="ts">
  import { api } from "../../api/client";
  import { openRoom, roomPath } from "../../api/rooms";
  import type { Room } from "../../api/types";
  import Avatar from "../../ui/Avatar.svelte";
  import Confirm from "../../ui/Confirm.svelte";
  import { attempt } from "../../ui/toasts.svelte";

  let { rooms }: { rooms: Room[] } = $props();
  let doomed = $state.raw<Room>();

  const when = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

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
    <button class="button primary" onclick={() => attempt(() => openRoom("Untitled mashup"))}>
      <span class="icon plus"></span>New room
    </button>
  </header>
  {#if rooms.length}
    <ul>
      {#each rooms as room (room.id)}
        {const verb = $derived(room.owner === room.you ? "Delete" : "Leave")}
        <li class="card">
          <h2><a href="/rooms/{room.id}/">{room.title}</a></h2>
          <p class="soft">Changed {when.format(new Date(room.updated))}</p>
          <div class="row spread">
            <span class="people">
              {#each room.members.slice(0, 8) as member (member.id)}<Avatar {...member} />{/each}
            </span>
            <button
              class="button quiet soft"
              aria-label="{verb} {room.title}"
              onclick={() => (doomed = room)}
            >
              {verb}
            </button>
          </div>
        </li>
      {/each}
    </ul>
  {:else}
    <div class="card empty">
      <h2>No rooms yet</h2>
      <p>
        A room is where you mix fragments of songs, alone or with anyone you send its link to. Open
        a new one, or begin with a mashup that already works.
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
      ? "Its mix and its history are gone for everyone in it. This cannot be undone."
      : "You will need its link to come back."}
    verb={own ? "Delete" : "Leave"}
    action={() => drop(room)}
    onclose={() => (doomed = undefined)}
  />
{/if}

<style>
  ul {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(min(20rem, 100%), 1fr));
    gap: var(--s3);
  }
  li {
    position: relative;
    display: grid;
    grid-template: auto 1fr auto / minmax(0, 1fr);
    gap: var(--s1);
    padding-bottom: var(--s3);
  }
  li:hover {
    border-color: var(--line-strong);
  }
  a {
    text-decoration: none;
  }
  a::after {
    content: "";
    position: absolute;
    inset: 0;
  }
  p {
    margin-bottom: var(--s3);
    font-size: var(--small);
  }
  li button {
    z-index: 1;
  }
  .people {
    display: flex;
  }
</style>
