<!-- One kind's place in a section: which song fills it, and which bars. -->
<script lang="ts">
  import { api } from "../../../api/client";
  import type { Kind, Source } from "../../../api/types";
  import { KINDS } from "../../../kinds";
  import BarRange from "../../../ui/BarRange.svelte";
  import KindLabel from "../../../views/KindLabel.svelte";
  import Suggest from "../../accompany/Suggest.svelte";
  import SaveFragment from "../../library/SaveFragment.svelte";
  import { getStudio } from "../studio.svelte";
  import Faces from "../together/Faces.svelte";
  import SlotVote from "../together/SlotVote.svelte";

  let { kind, onchords }: { kind: Kind; onchords: () => void } = $props();
  const menu = $props.id();

  const studio = getStudio();
  let open = $state<"suggest" | "vote" | "save">();

  const place = $derived(`slots/${kind}`);
  const source = $derived(studio.section.slots[kind]);
  const song = $derived(source && studio.cards[source.song]);
  const length = $derived(song?.facts.bars ?? 1);
  const bars = $derived<[number, number]>(source?.bars ?? [1, length]);
  const typed = $derived(kind === "harmony" && studio.typed);
  const claimant = $derived(studio.claimant(place));
  const locked = $derived(studio.locked(place));
  const offered = $derived(
    !locked && !typed && studio.dragging?.kind === kind && studio.dragging.source,
  );

  function fill(source: Source | null, also: { kind: Kind; source: Source }[] = []) {
    studio.edit(
      ...[{ kind, source }, ...also].flatMap((each) => studio.placing(each.kind, each.source)),
    );
  }

  async function save(name: string) {
    const body = source && { song: source.song, kind, bars, name };
    if (body) await api.POST("/api/rooms/{room_id}/fragments", { ...studio.path, body });
  }

  const onclose = () => (open = undefined);
</script>

<div
  class={["slot kind", kind, { filled: source || typed, wanted: offered }]}
  role="group"
  aria-label="{KINDS[kind].name} slot"
  onfocusin={() => studio.touch(place)}
  onpointerdown={() => studio.touch(place)}
  ondragover={(event) => offered && event.preventDefault()}
  ondrop={(event) => {
    event.preventDefault();
    if (offered) fill(offered);
  }}
>
  <KindLabel {kind} />
  {#if typed}
    <strong class="clip">{Object.values(studio.section.chords).join(" ")}</strong>
    <button class="button quiet small" onclick={onchords}>Edit the chords</button>
  {:else if source}
    <strong class="clip" title={song?.title}>{song?.title ?? "…"}</strong>
    <BarRange
      label={KINDS[kind].name}
      {bars}
      {length}
      disabled={!song || locked}
      onchange={(bars) => fill({ song: source.song, bars })}
    />
  {:else}
    <p class="soft">{offered ? "Drop it here" : KINDS[kind].meaning}</p>
    {#if !locked}
      <button
        class="button quiet small"
        aria-label="Suggest {kind}"
        onclick={() => (open = "suggest")}
      >
        <span class="icon wand"></span>Suggest
      </button>
    {/if}
  {/if}
  {#if claimant}
    <small class="claimed">
      <span class="icon lock"></span>
      <span class="clip">
        {claimant === studio.room.you ? "Yours" : `${studio.nameOf(claimant)}’s`}
      </span>
    </small>
  {/if}
  <button class="more" popovertarget={menu} aria-label="More for the {kind}">
    <span class="icon ellipsis"></span>
  </button>
  <div id={menu} class="menu" popover>
    {#snippet item(name: string, hint: string, allowed: unknown, onclick: () => void)}
      <button popovertarget={menu} popovertargetaction="hide" disabled={!allowed} {onclick}>
        {name} <small>{hint}</small>
      </button>
    {/snippet}
    {@render item(
      "Suggest",
      "the library’s best fits",
      !locked && !typed,
      () => (open = "suggest"),
    )}
    {@render item("Put it to a vote", "let everyone choose", !locked, () => (open = "vote"))}
    {#if claimant}
      {@render item(
        "Release",
        "anyone can change it again",
        claimant === studio.room.you || studio.hosting,
        () => studio.claim(place, false),
      )}
    {:else}
      {@render item("Claim", "so that only you can change it", !locked, () =>
        studio.claim(place, true),
      )}
    {/if}
    {@render item(
      "Save this fragment",
      "to your library",
      song && !typed && studio.room.standing !== "listener",
      () => (open = "save"),
    )}
    {@render item(`Take the ${kind} out`, "", !locked && (source || typed), () => fill(null))}
  </div>
  <Faces people={studio.touching(place)} />
</div>

{#if open === "suggest"}
  <Suggest
    room={studio.room.id}
    section={studio.sectionId}
    seq={studio.state.seq}
    onplace={fill}
    {kind}
    {onclose}
  />
{:else if open === "vote"}
  <SlotVote {kind} {onclose} />
{:else if open === "save" && song}
  <SaveFragment title={song.title} {kind} {save} {onclose} />
{/if}

<style>
  .slot {
    position: relative;
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-content: start;
    gap: 3px;
    min-height: 6.4rem;
    padding: var(--s2) var(--s3);
    border: 1.5px dashed var(--kind-edge);
    border-radius: var(--radius);
    transition: box-shadow var(--ease);
  }
  .filled {
    border-style: solid;
    background: var(--kind-wash);
  }
  .wanted {
    border-color: var(--kind);
    box-shadow: 0 0 0 4px var(--kind-edge);
  }
  .more {
    position: absolute;
    top: 2px;
    right: 2px;
    display: grid;
    place-items: center;
    width: 2rem;
    height: 2rem;
    border-radius: 50%;
    color: var(--soft);
    font-size: var(--small);
  }
  .more:hover {
    background: var(--kind-edge);
  }
  p {
    font-size: var(--small);
    line-height: 1.3;
  }
  .button {
    justify-self: start;
    margin-left: calc(-1 * var(--s2));
    padding-inline: var(--s2);
    color: var(--kind-text);
  }
  .claimed {
    display: flex;
    align-items: center;
    gap: var(--s1);
    color: var(--kind-text);
    font-weight: 600;
  }
</style>
