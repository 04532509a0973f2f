<!-- The room's link and its people. -->
<script lang="ts">
  import { api, data } from "../../api/client";
  import { roomPath } from "../../api/rooms";
  import type { Room } from "../../api/types";
  import Avatar from "../../ui/Avatar.svelte";
  import CopyLink from "../../ui/CopyLink.svelte";
  import Dialog from "../../ui/Dialog.svelte";
  import { attempt } from "../../ui/toasts.svelte";

  interface Props {
    room: Room;
    present: number[];
    onclose: () => void;
  }

  let { room = $bindable(), present, onclose }: Props = $props();
  const owner = $derived(room.owner === room.you);

  async function share(shared: boolean) {
    const body = { title: null, shared };
    room = await data<Room>(api.PATCH("/api/rooms/{room_id}", { ...roomPath(room.id), body }));
  }

  function remove(person_id: number) {
    const path = { room_id: room.id, person_id };
    return api.DELETE("/api/rooms/{room_id}/members/{person_id}", { params: { path } });
  }
</script>

<Dialog title={owner ? "Share this room" : "People in this room"} {onclose}>
  {#if owner && room.link}
    <p>Anyone with this link can join under a name they choose, and change the mix.</p>
    <CopyLink path={room.link} label="Room link" />
    <button class="button" onclick={() => attempt(() => share(false))}>Turn off the link</button>
  {:else if owner}
    <p>Only the people below can open this room. A link lets others in, with no account needed.</p>
    <button class="button primary" onclick={() => attempt(() => share(true))}>Make a link</button>
  {/if}
  <ul>
    {#each room.members as { id, name } (id)}
      <li>
        <Avatar {id} {name} />
        {#if id === room.you}
          <input
            aria-label="Your name"
            maxlength="40"
            value={name}
            onchange={({ currentTarget }) =>
              attempt(() => api.PUT("/api/me", { body: { name: currentTarget.value } }))}
          />
        {:else}
          <span class="name clip">{name}</span>
        {/if}
        <small class="soft">
          {[id === room.you && "you", id === room.owner && "owner", !present.includes(id) && "away"]
            .filter(Boolean)
            .join(", ")}
        </small>
        {#if owner && id !== room.you}
          <button
            class="button quiet"
            aria-label="Remove {name}"
            onclick={() => attempt(() => remove(id))}
          >
            Remove
          </button>
        {/if}
      </li>
    {/each}
  </ul>
</Dialog>

<style>
  li {
    display: flex;
    align-items: center;
    gap: var(--s2);
  }
  input,
  .name {
    flex: 1;
  }
  ul {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--s2);
    padding-top: var(--s4);
    border-top: 1px solid var(--line);
  }
</style>
