<script lang="ts">
  import type { Room } from "../../api/types";
  import Tabs from "../../ui/Tabs.svelte";
  import Chords from "./Chords.svelte";
  import Shelf from "./fragments/Shelf.svelte";
  import Slots from "./fragments/Slots.svelte";
  import Ideas from "./Ideas.svelte";
  import Lyrics from "./Lyrics.svelte";
  import Mixer from "./Mixer.svelte";
  import Parts from "./Parts.svelte";
  import { Playback } from "./playback.svelte";
  import RoomBar from "./RoomBar.svelte";
  import RoomMix from "./RoomMix.svelte";
  import Sections from "./Sections.svelte";
  import { setStudio, Studio } from "./studio.svelte";
  import Activity from "./together/Activity.svelte";
  import Comments from "./together/Comments.svelte";
  import Notices from "./together/Notices.svelte";
  import Votes from "./together/Votes.svelte";

  let { initial }: { initial: Room } = $props();

  const TOOLS = {
    fragments: "Fragments",
    write: "Write",
    chords: "Chords",
    lyrics: "Lyrics",
    mixer: "Mixer",
    composer: "Composer",
  };

  // svelte-ignore state_referenced_locally
  const studio = setStudio(new Studio(initial));
  const playback = new Playback(studio);
  const { connection } = studio;

  let tool = $state<keyof typeof TOOLS>("fragments");
  let allKinds = $state(false);
  let comments = $state<Comments>();

  function undoOnKey(event: KeyboardEvent) {
    const typing = (event.target as Element).closest("input:not([type=range]), textarea, dialog");
    const key = event.key.toLowerCase();
    if (typing || !"zy".includes(key) || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    connection.reverse(key === "y" || event.shiftKey ? "redo" : "undo");
  }

  function guardUnsaved(event: BeforeUnloadEvent) {
    if (connection.status === "offline" && studio.state.pending.length) event.preventDefault();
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
    <RoomBar />
    {#if studio.state.arrangement}
      <Sections {playback} />
      <div class="work">
        <Notices {playback} />
        <Tabs label="Tools for {studio.section.name}" tabs={TOOLS} bind:value={tool}>
          {#key studio.sectionId}
            {#if tool === "fragments"}
              <Slots bind:allKinds onchords={() => (tool = "chords")} />
            {:else}
              <div class="card">
                {#if tool === "write"}<Parts {playback} />
                {:else if tool === "chords"}<Chords />
                {:else if tool === "lyrics"}<Lyrics {playback} />
                {:else if tool === "mixer"}<Mixer {playback} />
                {:else}<Ideas />{/if}
              </div>
            {/if}
          {/key}
        </Tabs>
        <div class="mix card">
          <RoomMix
            {playback}
            oncomments={() => comments?.show()}
            onwrite={() => (tool = "write")}
          />
        </div>
      </div>
      <aside>
        <div class="votes"><Votes /></div>
        <div class={["shelf", { idle: tool !== "fragments" }]}><Shelf {allKinds} /></div>
        <div class="talk stack"><Comments bind:this={comments} {playback} /><Activity /></div>
      </aside>
    {/if}
  </div>
{/if}

<style>
  .room {
    display: grid;
    grid-template-columns: 20rem minmax(0, 1fr);
    align-items: start;
    gap: var(--s3) var(--s5);
    max-width: 110rem;
    margin: 0 auto;
    padding: var(--s3) var(--gutter) var(--s6);
  }
  .work,
  aside {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--s3);
  }
  .work {
    order: 2;
  }
  aside {
    order: 1;
    gap: var(--s5);
  }
  .mix {
    padding-top: var(--s4);
  }
  .votes:not(:has(:global(*))) {
    display: none;
  }
  /* In one column, the shelf sits under the slots that it fills, and the talk comes last. */
  @media (width < 66rem) {
    .room {
      grid-template-columns: minmax(0, 1fr);
    }
    .work,
    aside {
      display: contents;
    }
    .idle {
      display: none;
    }
    .mix {
      order: 1;
    }
    .talk {
      order: 2;
    }
  }
</style>
