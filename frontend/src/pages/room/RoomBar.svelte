<!-- The room's name, whether it is saved, who is here, and what can be done with it. -->
<script lang="ts">
  import Avatar from "../../ui/Avatar.svelte";
  import DownloadMenu from "../../ui/DownloadMenu.svelte";
  import Title from "../../ui/Title.svelte";
  import { count } from "../../words";
  import { getStudio } from "./studio.svelte";
  import History from "./together/History.svelte";
  import Share from "./together/Share.svelte";

  const MOST_FACES = 8;

  const studio = getStudio();
  const { connection } = studio;
  let open = $state<"share" | "history">();

  const room = $derived(studio.room);
  const present = $derived(Object.values(studio.state.here).map(({ person }) => person));
  const here = $derived(room.members.filter(({ id }) => present.includes(id)));
  const [icon, status] = $derived.by(() => {
    const waiting = studio.state.pending.length;
    if (connection.status === "connecting") return ["spinner", "Connecting…"];
    if (connection.status === "online")
      return waiting ? ["spinner", "Saving…"] : ["check", "Saved"];
    return ["offline", waiting ? `Offline: ${count(waiting, "change")} waiting` : "Reconnecting…"];
  });
</script>

<header class="row">
  <Title
    title={room.title}
    label="Room name"
    rename={studio.hosting ? (title) => studio.configure({ title }) : undefined}
  />
  <span class={["status", { offline: icon === "offline" }]} role="status">
    <span class="icon {icon}"></span>{status}
  </span>
  <span class="here" role="group" aria-label="Here now">
    {#each here.slice(0, MOST_FACES) as member (member.id)}<Avatar {...member} />{/each}
    {#if here.length > MOST_FACES}<span class="soft">+{here.length - MOST_FACES}</span>{/if}
  </span>
  <span class="row">
    {#each [["undo", "Undo"], ["redo", "Redo"]] as const as [way, name] (way)}
      <button
        class="button round"
        aria-label={name}
        title="{name} your own last change"
        disabled={studio.readonly}
        onclick={() => connection.reverse(way)}
      >
        <span class="icon {way}"></span>
      </button>
    {/each}
    <button class="button" onclick={() => (open = "history")}>
      <span class="icon history"></span>History
    </button>
    <DownloadMenu
      url="/api/rooms/{room.id}/download"
      print="/rooms/{room.id}/print/"
      disabled={!studio.state.mix?.song.parts.length}
    />
    <button class="button primary" onclick={() => (open = "share")}>
      <span class="icon share"></span>{studio.hosting ? "Share" : "People"}
    </button>
  </span>
</header>

{#if open === "share"}<Share {present} onclose={() => (open = undefined)} />{/if}
{#if open === "history"}<History onclose={() => (open = undefined)} />{/if}

<style>
  header {
    grid-column: 1 / -1;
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
  .here > :global(* + *) {
    margin-left: -0.35rem;
  }
</style>
