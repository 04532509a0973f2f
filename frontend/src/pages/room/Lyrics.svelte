<!-- A line of words for each bar. Several people can write at once, each on their own line. -->
<script lang="ts">
  import type { Playback } from "./playback.svelte";
  import { getStudio } from "./studio.svelte";
  import Faces from "./together/Faces.svelte";

  let { playback }: { playback: Playback } = $props();

  const PAUSE = 700; // in typing, after which the line is saved

  const studio = getStudio();
  const { sectionId } = studio;
  /** The line being typed. Until it is saved, nothing from the others replaces it. */
  let draft = $state<{ at: ReturnType<typeof studio.at>; bar: number }>();
  let timer: ReturnType<typeof setTimeout>;

  const { section, span } = $derived(studio);
  // Words beyond the end of a shortened section stay in sight.
  const length = $derived(Math.max(span?.bars ?? 0, ...Object.keys(section.lyrics).map(Number)));
  const singing = $derived.by(() => {
    const position = playback.position ?? -1;
    const { song, spans } = studio.state.mix ?? {};
    const now = spans?.find(({ start, end }) => start <= position && position < end);
    const bar = song?.bars.find(({ end }) => position < end);
    return bar && now?.section === studio.sectionId ? bar.number - now.first_bar + 1 : 0;
  });

  function type(bar: number, words: string) {
    draft = {
      bar,
      at: studio.at(`lyrics/${bar}`, words.replace(/\p{Cc}/gu, " ") || null, sectionId),
    };
    clearTimeout(timer);
    timer = setTimeout(save, PAUSE);
  }

  function save() {
    if (draft) studio.edit($state.snapshot(draft.at));
    draft = undefined;
  }

  /** Several lines go into this bar and those after it. */
  function paste(bar: number, event: ClipboardEvent) {
    const lines = event.clipboardData?.getData("text").match(/\S[^\r\n]*/g) ?? [];
    if (lines.length < 2) return;
    event.preventDefault();
    save();
    const tidy = (line: string) => line.replace(/\p{Cc}/gu, " ").trim();
    studio.edit(...lines.map((line, i) => studio.at(`lyrics/${bar + i}`, tidy(line))));
  }

  function next(event: KeyboardEvent & { currentTarget: HTMLElement }) {
    const line = event.currentTarget.closest("li")?.nextElementSibling;
    if (event.key === "Enter") line?.querySelector("input")?.focus();
  }

  $effect(() => save);
</script>

<svelte:window onpagehide={save} />

<div class="stack">
  <p class="soft">
    Write each line of {section.name} in the bar where it starts. It is shown while the song plays.
  </p>
  <ol>
    {#each { length }, i (i)}
      {const bar = i + 1}
      <li class={{ singing: bar === singing }}>
        <small class="soft" aria-hidden="true">{bar}</small>
        <input
          aria-label="Words for bar {bar}"
          maxlength="120"
          readonly={studio.readonly}
          value={(draft?.bar === bar ? draft.at.to : section.lyrics[bar]) ?? ""}
          oninput={({ currentTarget }) => type(bar, currentTarget.value)}
          onfocus={() => studio.touch(`lyrics/${bar}`)}
          onblur={save}
          onpaste={(event) => paste(bar, event)}
          onkeydown={next}
        />
        <Faces people={studio.touching(`lyrics/${bar}`)} />
      </li>
    {/each}
  </ol>
</div>

<style>
  ol {
    columns: 20rem 2;
    column-gap: var(--s5);
  }
  li {
    position: relative;
    display: grid;
    grid-template-columns: 1.6rem minmax(0, 1fr);
    align-items: center;
    padding-block: var(--s1);
    break-inside: avoid;
  }
  input {
    border-color: var(--line);
    border-bottom-color: var(--line-strong);
    font-family: var(--display);
  }
  .singing input {
    background: color-mix(in oklab, var(--harmony) 18%, var(--card));
  }
</style>
