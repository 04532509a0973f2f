<!-- Some writing: to see as notes on lines or on staves, and to hear. -->
<script lang="ts" module>
  const staves = $state({ shown: false });
</script>

<script lang="ts">
  import type { Snippet } from "svelte";

  import { answer } from "../../api/answer.svelte";
  import { api } from "../../api/client";
  import type { Excerpt } from "../../api/types";
  import { player } from "../../sound/player.svelte";
  import Answered from "../../ui/Answered.svelte";
  import Sheet from "../../views/Sheet.svelte";
  import type { Desk } from "./desk.svelte";
  import Hear from "./Hear.svelte";
  import { playable } from "./phrases";
  import type { Fault, Manuscript, Pitches } from "./types";
  import Voices from "./Voices.svelte";

  interface Props {
    manuscript: Manuscript;
    pitch: Pitches;
    faults: Fault[];
    byEar: boolean;
    desk?: Desk;
    tools?: Snippet;
    children?: Snippet;
  }
  let { manuscript, pitch, faults, byEar, desk, tools, children }: Props = $props();
  const track = $props.id();
  const position = $derived(player.isPlaying(track) ? player.position : undefined);

  const engraved = answer<Excerpt>()(
    () =>
      staves.shown && !byEar
        ? {
            phrase: { ...manuscript.phrase, pitch },
            marked: faults.flatMap(({ notes }) => notes).slice(0, 256),
            given: faults.flatMap(({ given }) => given).slice(0, 256),
          }
        : undefined,
    (body) => api.POST("/api/phrases/notation", { body }),
  );
</script>

<div class="paper">
  <div class="row">
    <Hear {track} song={playable(manuscript.phrase, pitch)} text="Play" primary />
    {@render tools?.()}
    {#if !byEar}
      <label><input type="checkbox" bind:checked={staves.shown} /> Staff notation</label>
    {/if}
  </div>
  <Voices {manuscript} {pitch} {faults} {desk} {position} />
  {@render children?.()}
  {#if staves.shown && !byEar}
    <Answered answer={engraved}>
      {#snippet children({ svg, song, marked, given })}
        {#if svg}
          <Sheet {svg} {song} {position} marks={{ marked, given }} label="The same in notation" />
        {/if}
      {/snippet}
    </Answered>
  {/if}
</div>

<style>
  .paper {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--s3);

    :global(.score > svg) {
      max-width: calc(1.25 * var(--natural));
    }
  }
  label {
    margin-left: auto;
    padding: var(--s2) 0;
    font-size: 0.93rem;
  }
</style>
