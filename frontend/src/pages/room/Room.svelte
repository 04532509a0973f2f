<script lang="ts">
  import { api, data, patiently } from "../../api/client";
  import { roomPath } from "../../api/rooms";
  import type { FragmentCards, Kind, Room, Source } from "../../api/types";
  import { ALL_KINDS } from "../../kinds";
  import { attempt } from "../../ui/toasts.svelte";
  import Activity from "./Activity.svelte";
  import { Connection } from "./connection.svelte";
  import RoomBar from "./RoomBar.svelte";
  import RoomMix from "./RoomMix.svelte";
  import Shelf from "./Shelf.svelte";
  import Slot from "./Slot.svelte";

  let { initial }: { initial: Room } = $props();

  // svelte-ignore state_referenced_locally
  let room = $state.raw(initial);
  let cards = $state.raw<Record<string, FragmentCards>>({});
  let dragging = $state.raw<{ kind: Kind; source: Source }>();

  // svelte-ignore state_referenced_locally
  const connection = new Connection(initial, () => {
    // A failure here means that the socket is about to close too, and that says why.
    data<Room>(api.GET("/api/rooms/{room_id}", roomPath(room.id))).then(
      (fresh) => (room = fresh),
      () => {},
    );
  });
  const arrangement = $derived(connection.state.arrangement);
  const section = $derived(arrangement?.sections[0]);

  function place(kind: Kind, source: Source | null) {
    if (section) connection.edit({ type: "place", section: section.id, kind, source });
  }

  const asked: Record<string, boolean> = {};
  $effect(() => {
    for (const song of arrangement?.shelf.filter((song) => !asked[song]) ?? []) {
      asked[song] = true;
      const params = { path: { room_id: initial.id, song } };
      void attempt(async () => {
        const found = await patiently(() =>
          data<FragmentCards>(api.GET("/api/rooms/{room_id}/shelf/{song}", { params })),
        ).finally(() => (asked[song] = false));
        asked[song] = true;
        cards = { ...cards, [song]: found };
      });
    }
  });

  function undoOnKey(event: KeyboardEvent) {
    const typing = (event.target as Element).closest("input, dialog");
    if (typing || event.key !== "z" || !(event.ctrlKey || event.metaKey) || event.shiftKey) return;
    event.preventDefault();
    connection.undo();
  }

  function guardUnsaved(event: BeforeUnloadEvent) {
    if (connection.status === "offline" && connection.state.pending.length) event.preventDefault();
  }
</script>

<svelte:window onkeydown={undoOnKey} onbeforeunload={guardUnsaved} />

{#if connection.status === "shut out"}
  <div class="page empty">
    <h1>You are no longer in this room</h1>
    <p>You were signed out or removed, or the room was deleted.</p>
    <a class="button primary" href="/rooms/">See your rooms</a>
  </div>
{:else}
  <div class="room">
    <RoomBar bind:room {connection} />
    {#if arrangement && section}
      <section class="slots" aria-label="The mix">
        {#each ALL_KINDS as kind (kind)}
          {const source = $derived(section.slots[kind])}
          <Slot
            {kind}
            {source}
            song={source && cards[source.song]}
            offered={dragging?.kind === kind ? dragging.source : undefined}
            onplace={(source) => place(kind, source)}
          />
        {/each}
      </section>
      <aside class="stack">
        <Shelf {room} {connection} {arrangement} {cards} bind:dragging onplace={place} />
        <Activity entries={connection.state.entries} you={room.you} />
      </aside>
      <div class="mix card"><RoomMix {room} {connection} {arrangement} /></div>
    {/if}
  </div>
{/if}

<style>
  .room {
    display: grid;
    grid-template:
      "bar bar" auto
      "shelf slots" auto
      "shelf mix" 1fr / 21rem minmax(0, 1fr);
    align-items: start;
    gap: var(--s3) var(--s5);
    max-width: 110rem;
    margin: 0 auto;
    padding: var(--s3) var(--gutter) var(--s6);

    @media (width < 66rem) {
      grid-template: "bar" "slots" "shelf" "mix" / minmax(0, 1fr);
    }
  }
  .slots {
    display: grid;
    grid-area: slots;
    grid-template-columns: repeat(auto-fit, minmax(8.6rem, 1fr));
    gap: var(--s2);
  }
  aside {
    grid-area: shelf;
  }
  .mix {
    grid-area: mix;
    padding-top: var(--s4);
  }
  /* On a narrow screen the shelf comes before the mix, and the activity after it. */
  @media (width < 66rem) {
    aside {
      display: contents;
    }
  }
</style>
