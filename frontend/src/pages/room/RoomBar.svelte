<!-- The room's name, whether it is saved, who is here, and what can be done with it. -->
<script lang="ts">
  import { api, data } from "../../api/client";
  import { roomPath } from "../../api/rooms";
  import type { Room } from "../../api/types";
  import Avatar from "../../ui/Avatar.svelte";
  import DownloadMenu from "../../ui/DownloadMenu.svelte";
  import Title from "../../ui/Title.svelte";
  import { count } from "../../words";
  import type { Connection } from "./connection.svelte";
  import Share from "./Share.svelte";

  let { room = $bindable(), connection }: { room: Room; connection: Connection } = $props();
  let sharing = $state(false);

  const MOST_FACES = 6;

  const owner = $derived(room.owner === room.you);
  const present = $derived(Object.values(connection.state.here));
  const here = $derived(room.members.filter(({ id }) => present.includes(id)));
  const [icon, status] = $derived.by(() => {
    const waiting = connection.state.pending.length;
    if (connection.status === "connecting") return ["spinner", "Connecting…"];
    if (connection.status === "online")
      return waiting ? ["spinner", "Saving…"] : ["check", "Saved"];
    return ["offline", waiting ? `Offline: ${count(waiting, "change")} waiting` : "Reconnecting…"];
  });

  async function rename(title: string) {
    const body = { title, shared: null };
    room = await data<Room>(api.PATCH("/api/rooms/{room_id}", { ...roomPath(room.id), body }));
  }
</script>

<header class="row">
  <Title title={room.title} label="Room name" rename={owner ? rename : undefined} />
  <span class={["status", { offline: icon === "offline" }]} role="status">
    <span class="icon {icon}"></span>{status}
  </span>
  <span class="here" role="group" aria-label="Here now">
    {#each here.slice(0, MOST_FACES) as member (member.id)}<Avatar {...member} />{/each}
    {#if here.length > MOST_FACES}<span class="soft">+{here.length - MOST_FACES}</span>{/if}
  </span>
  <button class="button" onclick={() => connection.undo()}>
    <span class="icon undo"></span>Undo
  </button>
  <DownloadMenu
    url="/api/rooms/{room.id}/download"
    disabled={!connection.state.mix?.song.parts.length}
  />
  <button class="button primary" onclick={() => (sharing = true)}>
    <span class="icon share"></span>{owner ? "Share" : "People"}
  </button>
</header>

{#if sharing}<Share bind:room {present} onclose={() => (sharing = false)} />{/if}

<style>
  header {
    grid-area: bar;
  }
  .status {
    display: flex;
    align-items: center;
    gap: var(--s1);
    margin-right: auto;
    color: var(--soft);
    font-size: var(--small);
  }
  .status.offline {
    color: var(--danger);
    font-weight: 600;
  }
  .here {
    display: flex;
    align-items: center;
    margin-right: var(--s2);
  }
</style>
