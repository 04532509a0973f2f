<!-- What the room sounds like now, with what has been said and given up on each bar. -->
<script lang="ts">
  import { api, data } from "../../api/client";
  import type { Page, PageQuery } from "../../api/types";
  import type { BarRange, Pin } from "../../views/annotations";
  import Stage from "../../views/Stage.svelte";
  import { put } from "./changes";
  import Concessions from "./fragments/Concessions.svelte";
  import NumberBox from "./NumberBox.svelte";
  import { type Playback, TRACK } from "./playback.svelte";
  import { getStudio } from "./studio.svelte";

  interface Props {
    playback: Playback;
    oncomments: () => void;
    onwrite: () => void;
  }
  let { playback, oncomments, onwrite }: Props = $props();

  const studio = getStudio();
  /** The bar whose concessions are shown. */
  let conceding = $state<number>();

  const mix = $derived(studio.state.mix);
  const song = $derived(playback.song);
  const spans = $derived(mix?.spans ?? []);
  const sections = $derived(spans.map(({ start, end, name }) => ({ start, end, label: name })));
  const pins = $derived<Pin[]>([
    ...(mix?.concessions ?? []).map(({ bar, words }) => pin(bar, "concession", words)),
    ...studio.room.comments.flatMap(({ section, bar, author, words }) => {
      const span = spans.find((each) => each.section === section && bar <= each.bars);
      return span ? [pin(span.first_bar + bar - 1, "comment", `${author.name}: ${words}`)] : [];
    }),
  ]);

  function pin(bar: number, kind: Pin["kind"], text: string): Pin {
    return { bar, kind, text };
  }

  function select(bars: BarRange | undefined) {
    studio.bars = bars;
    const span = bars && spans.findLast(({ first_bar }) => first_bar <= bars[0]);
    if (span) studio.choose(span.section);
  }

  function show([first]: Pin[]) {
    if (first?.kind === "concession") conceding = first.bar;
    else if (first) {
      select([first.bar, first.bar]);
      oncomments();
    }
  }

  function engrave(query: PageQuery) {
    const params = { ...studio.path.params, query };
    return data<Page>(api.GET("/api/rooms/{room_id}/notation", { params }));
  }
</script>

{#if mix === undefined}
  <div class="empty"><span class="icon spinner"></span></div>
{:else if !mix || !song}
  <div class="empty">
    <h2>This cannot be played</h2>
    <p>{studio.state.problem} Undo the last change, or try another.</p>
  </div>
{:else}
  {const silent = $derived(!song.parts.length)}
  <!-- The stage stays while the song is silent, so that a loop runs on into a beat's first note. -->
  <div class="stack" hidden={silent} aria-busy={studio.state.mixSeq < studio.state.seq}>
    <Stage
      {song}
      {engrave}
      {pins}
      track={TRACK}
      flow={mix.flow}
      moved={studio.state.entries.find(({ seq }) => seq === studio.state.mixSeq)?.moved}
      loop={playback.loop}
      sections={spans.length > 1 ? sections : undefined}
      selected={studio.bars}
      onselect={select}
      onpin={show}
    >
      {#snippet controls()}
        <label class="soft">
          · Tempo
          <NumberBox
            value={studio.arrangement.tempo ?? Math.round(song.tempos[0]?.[1] ?? 120)}
            min={30}
            max={300}
            disabled={studio.readonly}
            onchange={(tempo) => studio.edit(put(["tempo"], tempo))}
          />
        </label>
      {/snippet}
    </Stage>
  </div>
  {#if silent}
    <div class="empty">
      {#if mix.tracks.some((track) => studio.channel(track).muted)}
        <h2>Everything is muted</h2>
        <p>Turn a part back on in the mixer.</p>
      {:else if studio.shelf.length}
        <h2>Now pick a card</h2>
        <p>Try the melody of one song with the texture of another. You will hear it here.</p>
      {:else}
        <h2>Start with a song, or with a beat</h2>
        <p>
          Add songs to the shelf and take the best of each, press Suggest on any slot, or write your
          own.
        </p>
        <button class="button" onclick={onwrite}>
          <span class="icon pencil"></span>Write your own
        </button>
      {/if}
    </div>
  {/if}
  {#if conceding !== undefined}
    <Concessions {mix} bar={conceding} onclose={() => (conceding = undefined)} />
  {/if}
{/if}

<style>
  .empty {
    min-height: 18rem;
  }
  [hidden] {
    display: none;
  }
  label {
    margin-left: -0.3em;
    font-size: var(--small);
    white-space: nowrap;
  }
  label :global(input) {
    width: 3.9rem;
    min-height: 2rem;
    margin-left: var(--s1);
    padding: 0 var(--s1) 0 var(--s2);
    border-color: var(--line);
  }
</style>
