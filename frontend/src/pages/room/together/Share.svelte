<!-- The room's links, its people and their roles. -->
<script lang="ts">
  import { api } from "../../../api/client";
  import Avatar from "../../../ui/Avatar.svelte";
  import CopyLink from "../../../ui/CopyLink.svelte";
  import Dialog from "../../../ui/Dialog.svelte";
  import { attempt } from "../../../ui/toasts.svelte";
  import { count } from "../../../words";
  import { getStudio } from "../studio.svelte";
  import type { RoomChanges, Standing } from "../types";

  let { present, onclose }: { present: number[]; onclose: () => void } = $props();

  const STANDINGS = { editor: "Editor", listener: "Listener", owner: "Host" };
  const MEMBER = "/api/rooms/{room_id}/members/{person_id}";

  const studio = getStudio();
  const { room, hosting } = $derived(studio);

  const set = (changes: RoomChanges) => attempt(() => studio.configure(changes));
  const guests = $derived(room.members.filter(({ id, guest }) => guest && id !== room.owner));
  let closing = $state(false);
  function switchLink() {
    if (room.link && guests.length) closing = true;
    else void set({ shared: !room.link, keep_guests: true });
  }
  function turnOff(keep_guests: boolean) {
    closing = false;
    void set({ shared: false, keep_guests });
  }
  const member = (person_id: number) => ({ params: { path: { room_id: room.id, person_id } } });
  const standingOf = (id: number): Standing =>
    id === room.owner ? "owner" : room.listeners.includes(id) ? "listener" : "editor";
</script>

<Dialog title={hosting ? "Share this room" : "People in this room"} wide {onclose}>
  <div class="links">
    {#if hosting}
      <section>
        <h3>Make it together</h3>
        {#if room.link}
          <CopyLink path={room.link} label="Room link" qr />
          <label>
            <input
              type="checkbox"
              checked={room.newcomers_edit}
              onchange={({ currentTarget }) => set({ newcomers_edit: currentTarget.checked })}
            />
            People who join can change the song
          </label>
        {:else}
          <p class="soft">
            A link lets others in under a name they choose, with no account needed.
          </p>
        {/if}
        <button class={["button", room.link ? "small" : "primary"]} onclick={switchLink}>
          {room.link ? "Turn off the link" : "Make a link"}
        </button>
      </section>
    {/if}
    {#if hosting || room.listen_link}
      <section>
        <h3>Take it home</h3>
        {#if room.listen_link}<CopyLink path={room.listen_link} label="Listening link" qr />{/if}
        <p class="soft">
          Anyone with a listening link can hear and download the song, and read the names in its
          credits. They cannot come in.
        </p>
        {#if hosting}
          <button
            class={["button", { small: room.listen_link }]}
            onclick={() => set({ listen_shared: !room.listen_link })}
          >
            {room.listen_link ? "Turn off the listening link" : "Make a listening link"}
          </button>
        {/if}
      </section>
    {/if}
  </div>
  <ul>
    {#each room.members as { id, name, guest } (id)}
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
          <span class="name clip">
            {name}
            <small class="soft">
              {[guest && "guest", !present.includes(id) && "away"].filter(Boolean).join(" · ")}
            </small>
          </span>
        {/if}
        {#if hosting && id !== room.you}
          <select
            aria-label="Role of {name}"
            bind:value={
              () => standingOf(id),
              (standing) => attempt(() => api.PUT(MEMBER, { ...member(id), body: { standing } }))
            }
          >
            {#each Object.entries(STANDINGS) as [value, label] (value)}<option {value}>
                {label}
              </option>{/each}
          </select>
          <button
            class="button quiet"
            aria-label="Remove {name}"
            onclick={() => attempt(() => api.DELETE(MEMBER, member(id)))}
          >
            Remove
          </button>
        {:else}
          <small class="soft">{STANDINGS[standingOf(id)]}</small>
        {/if}
      </li>
    {/each}
  </ul>
  {#if hosting}
    <footer class="row">
      <button class="button" onclick={() => set({ frozen: !room.frozen })}>
        <span class="icon snowflake"></span>{room.frozen ? "Unfreeze" : "Freeze"} the room
      </button>
      <small class="soft">While it is frozen, only you can change the song.</small>
    </footer>
  {/if}
</Dialog>

{#if closing}
  <Dialog title="Turn off the link?" onclose={() => (closing = false)}>
    <p>
      Nobody new will get in. This room has {count(guests.length, "guest")}, with no account:
      <strong>{guests.map(({ name }) => name).join(", ")}</strong>. Their changes stay in the song
      either way.
    </p>
    <div class="row end">
      <button class="button" onclick={() => turnOff(true)}>Let them stay</button>
      <button class="button danger" onclick={() => turnOff(false)}>Remove the guests</button>
    </div>
  </Dialog>
{/if}

<style>
  .links {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(17rem, 100%), 1fr));
    gap: var(--s3);
  }
  section {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-content: start;
    gap: var(--s2);
    padding: var(--s4);
    border-radius: var(--radius);
    background: var(--well);
    font-size: 0.93rem;
  }
  section > button {
    justify-self: start;
  }
  ul {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--s2);
  }
  li {
    display: flex;
    align-items: center;
    gap: var(--s2);
  }
  li input,
  .name {
    flex: 1;
  }
  footer {
    padding-top: var(--s4);
    border-top: 1px solid var(--line);
  }
</style>
