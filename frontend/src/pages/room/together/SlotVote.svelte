<!-- Start a vote on which of the shelf's songs fills a slot. -->
<script lang="ts">
  import { api } from "../../../api/client";
  import type { Kind } from "../../../api/types";
  import Dialog from "../../../ui/Dialog.svelte";
  import { attempt } from "../../../ui/toasts.svelte";
  import { clamp } from "../../../views/editors/notes";
  import Listen from "../../../views/Listen.svelte";
  import { put } from "../changes";
  import { excerpt } from "../playback.svelte";
  import { getStudio } from "../studio.svelte";

  let { kind, onclose }: { kind: Kind; onclose: () => void } = $props();

  const MOST = 6;

  const studio = getStudio();
  const { section, sectionId } = studio;

  // Made once, so that the list holds still while others edit.
  const candidates = alternatives();
  let chosen = $state([...candidates.keys()].slice(0, clamp(candidates.length - 1, 2, MOST)));

  function alternatives() {
    const now = section.slots[kind];
    const typed = kind === "harmony" && studio.typed;
    const own = { label: "Our own chords", changes: [studio.at("chords", section.chords)] };
    const songs = studio.shelf.flatMap((song) => {
      const card = studio.cards[song];
      if (!card?.facts.kinds.includes(kind)) return [];
      const source = now?.song === song ? now : { song, bars: card.facts.opening };
      // The song may have left the shelf by the time that it wins.
      const shelving = put(["shelf", song], studio.arrangement.shelf[song]);
      return [{ label: card.title, changes: [shelving, ...studio.placing(kind, source)] }];
    });
    const none = { label: `No ${kind}`, changes: studio.placing(kind, null) };
    return [...(typed ? [own] : []), ...songs, none];
  }

  async function start() {
    const options = candidates.filter((_, i) => chosen.includes(i));
    const body = { question: `Which ${kind} for ${section.name}?`, section: sectionId, options };
    await api.POST("/api/rooms/{room_id}/polls", { ...studio.path, body });
    onclose();
  }
</script>

<Dialog title="Vote on the {kind} of {section.name}" {onclose}>
  <p class="soft">
    Tick from two to six. Everyone can hear each in place before they vote. Add songs to the shelf
    for more to choose from.
  </p>
  <ul>
    {#each candidates as { label, changes }, i (i)}
      <li>
        <label><input type="checkbox" value={i} bind:group={chosen} />{label}</label>
        <Listen
          what={label}
          load={async () => excerpt(await studio.audition(changes), sectionId)}
        />
      </li>
    {/each}
  </ul>
  <button
    class="button primary"
    disabled={chosen.length < 2 || chosen.length > MOST}
    onclick={() => attempt(start)}
  >
    Start the vote
  </button>
</Dialog>

<style>
  ul {
    overflow-y: auto;
  }
  li,
  label {
    display: flex;
    flex: 1;
    align-items: center;
    gap: var(--s3);
    min-height: 3rem;
  }
</style>
