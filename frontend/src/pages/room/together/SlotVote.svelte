<!-- Start a vote on which of the shelf's songs fills a slot. -->
<script lang="ts">
  import { api } from "../../../api/client";
  import type { Kind, Source } from "../../../api/types";
  import Dialog from "../../../ui/Dialog.svelte";
  import { attempt } from "../../../ui/toasts.svelte";
  import Listen from "../../../views/Listen.svelte";
  import { put } from "../changes";
  import { excerpt } from "../playback.svelte";
  import { getStudio } from "../studio.svelte";

  let { kind, onclose }: { kind: Kind; onclose: () => void } = $props();

  const MOST = 6;

  const studio = getStudio();
  const { section, sectionId, arrangement } = studio;
  const now = section.slots[kind];

  const typed = kind === "harmony" && Object.keys(section.chords).length > 0;
  const candidates = [
    ...(typed ? [{ label: "Our own chords", changes: [studio.at("chords", section.chords)] }] : []),
    ...studio.shelf.flatMap((song) => {
      const card = studio.cards[song];
      if (!card?.facts.kinds.includes(kind)) return [];
      const source: Source = now?.song === song ? now : { song, bars: card.facts.opening };
      // The song may have left the shelf by the time that it wins.
      const shelving = put(["shelf", song], arrangement.shelf[song]);
      return [{ label: card.title, changes: [shelving, ...studio.placing(kind, source)] }];
    }),
    { label: `No ${kind}`, changes: studio.placing(kind, null) },
  ];
  let chosen = $state([...candidates.keys()].slice(0, Math.max(2, Math.min(MOST, candidates.length - 1))));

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
        <Listen what={label} load={async () => excerpt(await studio.audition(changes), sectionId)} />
      </li>
    {/each}
  </ul>
  <button class="button primary" disabled={candidates.length < 2 || chosen.length < 2 || chosen.length > MOST} onclick={() => attempt(start)}>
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
