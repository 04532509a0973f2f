<!-- The song's sections in order, the ways to play them, and the words being sung. -->
<script lang="ts">
  import { nanoid } from "nanoid";

  import { count } from "../../words";
  import { between, freshName, put } from "./changes";
  import Karaoke from "./Karaoke.svelte";
  import type { Playback } from "./playback.svelte";
  import SectionSettings from "./SectionSettings.svelte";
  import SongSettings from "./SongSettings.svelte";
  import { getStudio } from "./studio.svelte";
  import Faces from "./together/Faces.svelte";

  let { playback }: { playback: Playback } = $props();
  const menu = $props.id();

  const USUAL = ["Intro", "Verse", "Chorus", "Bridge", "Outro"];

  const studio = getStudio();
  let setting = $state<"section" | "song">();

  const spans = $derived(studio.state.mix?.spans ?? []);
  const sounding = $derived(
    spans.findLast(({ start }) => start <= (playback.position ?? -1))?.section,
  );
  const together = $derived(playback.cue?.playing);

  /** An empty section, or with `copy` one like the chosen section and straight after it. */
  function add(wanted: string, copy = false) {
    const [id, sections] = [nanoid(8), studio.sections.map(([, section]) => section)];
    const after = copy ? sections.indexOf(studio.section) : sections.length - 1;
    const position =
      wanted === "Intro"
        ? between(undefined, sections[0]?.position)
        : between(sections[after]?.position, sections[after + 1]?.position);
    const empty = { repeats: 1, slots: {}, priority: [], parts: {}, chords: {}, lyrics: {} };
    const name = freshName(
      wanted,
      sections.map((section) => section.name),
    );
    studio.edit(put(["sections", id], { ...(copy ? studio.section : empty), name, position }));
    studio.choose(id);
  }

  function choose(id: string) {
    if (id === studio.sectionId) setting = "section";
    studio.choose(id);
    if (!setting) playback.visit();
  }
</script>

<section class="strip" aria-label="Sections">
  <div class="transport">
    {#if playback.playing}
      <button
        class="button primary"
        onclick={() => (together && studio.hosting ? playback.give(false) : playback.stop())}
      >
        <span class="icon square"></span>Stop
      </button>
    {:else}
      <button class="button primary" onclick={() => playback.playSong()}>
        <span class="icon play"></span>Play song
      </button>
    {/if}
    <button
      class="button"
      aria-pressed={playback.playing && playback.sectionOnly}
      onclick={() => playback.playSection()}
    >
      <span class="icon repeat"></span>Loop section
    </button>
    {#if studio.hosting && studio.room.members.length > 1}
      <button class="button" aria-pressed={!!together} onclick={() => playback.give(!together)}>
        <span class="icon radio"></span>{together ? "Stop for everyone" : "Play for everyone"}
      </button>
    {/if}
  </div>
  <ol>
    {#each studio.sections as [id, { name, repeats }] (id)}
      {const bars = $derived(spans.find(({ section }) => section === id)?.bars)}
      {const chosen = $derived(id === studio.sectionId)}
      <li>
        <button
          class={["section", { sounding: id === sounding }]}
          aria-current={chosen}
          aria-label={chosen ? `${name}: settings` : name}
          onclick={() => choose(id)}
        >
          <strong class="clip">{name}</strong>
          <small>{bars ? count(bars, "bar") : "…"}{repeats > 1 ? ` × ${repeats}` : ""}</small>
          {#if chosen}<span class="icon sliders"></span>{/if}
        </button>
        <Faces people={studio.touching("", id)} />
      </li>
    {/each}
  </ol>
  <button
    class="button add"
    aria-label="Add a section"
    popovertarget={menu}
    disabled={studio.readonly}
  >
    <span class="icon plus"></span><span>Add <span class="wordy">a section</span></span>
  </button>
  <div id={menu} class="menu" popover>
    {#each USUAL as name (name)}
      <button popovertarget={menu} popovertargetaction="hide" onclick={() => add(name)}>
        {name}
      </button>
    {/each}
    <button
      popovertarget={menu}
      popovertargetaction="hide"
      onclick={() => add(studio.section.name, true)}
    >
      A copy of {studio.section.name}
    </button>
  </div>
  <button class="button" aria-label="Key, swing and style" onclick={() => (setting = "song")}>
    <span class="icon sliders"></span><span>Key<span class="wordy">, swing, style</span></span>
  </button>
  {#if studio.state.mix}<Karaoke mix={studio.state.mix} position={playback.position} />{/if}
</section>

{#if setting === "song"}
  <SongSettings onclose={() => (setting = undefined)} />
{:else if setting}
  <SectionSettings
    oncopy={() => add(studio.section.name, true)}
    onclose={() => (setting = undefined)}
  />
{/if}

<style>
  .strip {
    position: sticky;
    top: 0;
    z-index: 5;
    display: flex;
    flex-wrap: wrap;
    grid-column: 1 / -1;
    align-items: center;
    gap: 0 var(--s2);
    margin: 0 calc(-1 * var(--gutter));
    padding: 0 var(--gutter);
    border-block: 1px solid var(--line);
    background: var(--paper);
  }
  @media (height < 36rem) or (width < 38rem) {
    .strip {
      position: static;
    }
  }
  /* Whatever takes the focus must not end up hidden under the strip. */
  :global(html:has(.strip)) {
    scroll-padding-top: 9rem;
  }
  @media (width < 76rem) {
    .wordy {
      display: none;
    }
  }
  .transport {
    display: flex;
    flex-wrap: wrap;
    gap: var(--s2);
    padding-block: var(--s2);
  }
  .transport .primary {
    width: 8rem;
  }
  ol {
    display: flex;
    flex: 1 1 14rem;
    max-width: max-content;
    align-items: center;
    gap: var(--s2);
    min-width: 0;
    padding: 0.6rem 4px;
    overflow-x: auto;
  }
  li {
    position: relative;
    flex: none;
  }
  .section {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    align-items: center;
    min-width: 6.5rem;
    max-width: 13rem;
    padding: var(--s1) var(--s3);
    border: 1.5px solid var(--line);
    border-radius: var(--radius-small);
    background: var(--card);
    line-height: 1.25;
  }
  .section[aria-current="true"] {
    border-color: var(--ink);
    box-shadow: 0 0 0 1px var(--ink);
  }
  .section.sounding {
    background: color-mix(in oklab, var(--harmony) 18%, var(--card));
  }
  small {
    grid-column: 1;
    color: var(--soft);
  }
  .section .icon {
    grid-area: 1 / 2 / 3;
    margin-left: var(--s3);
  }
  .add {
    margin-right: auto;
    border: 1.5px dashed var(--line-strong);
    border-radius: var(--radius-small);
    background: none;
  }
</style>
