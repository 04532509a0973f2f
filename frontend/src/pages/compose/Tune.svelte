<!-- A seed, the knob, and the tune that comes of them. -->
<script lang="ts">
  import { answer } from "../../api/answer.svelte";
  import { api, data } from "../../api/client";
  import type { Page, PageQuery } from "../../api/types";
  import { player } from "../../sound/player.svelte";
  import Choices from "../../ui/Choices.svelte";
  import Notation from "../../views/Notation.svelte";
  import Advanced from "./Advanced.svelte";
  import Inside from "./Inside.svelte";
  import Knob from "./Knob.svelte";
  import Seed from "./Seed.svelte";
  import TakeAway from "./TakeAway.svelte";
  import type { Fields, Presets, Recipe, Tune } from "./types";

  interface Props {
    recipe: Recipe;
    presets: Presets;
    fields: Fields;
    mostPlayed: number;
  }
  let { recipe = $bindable(), presets, fields, mostPlayed }: Props = $props();
  const track = $props.id();

  const LENGTHS = { 4: "4 bars", 8: "8", 16: "16", 32: "32", 64: "64" };
  const METRES = ["4/4", "3/4", "2/4", "6/8", "5/4", "7/8"];
  const SOUNDS = { Piano: 0, Flute: 73, Violin: 40, Marimba: 12, Guitar: 25, Synth: 80 };

  const tune = answer<Tune>()(
    () => recipe,
    (body) => api.POST("/api/compose", { body }),
  );

  function engrave(page: PageQuery) {
    const query = { ...page, work: JSON.stringify(tune.question) };
    return data<Page>(api.GET("/api/compose/notation", { params: { query } }));
  }

  // A peak that was set by hand, or by a preset, would leave the knob with little to do.
  const turn = (adventure: number) =>
    (recipe.settings = { ...recipe.settings, adventure, creative_peak: null });
</script>

<section class="card stack" aria-label="Seed and settings">
  <div class="controls">
    <Seed bind:recipe heard={tune.value?.seed} {mostPlayed} />
    <Knob bind:value={() => recipe.settings.adventure, turn} />
  </div>
  <Advanced bind:recipe {presets} {fields}>
    {#if typeof recipe.seed === "string"}
      <label>
        Metre
        <select bind:value={recipe.metre}>
          {#each METRES as metre (metre)}<option>{metre}</option>{/each}
        </select>
      </label>
    {/if}
    <label>
      Tempo
      <input
        type="number"
        min="30"
        max="300"
        value={Math.round(recipe.tempo ?? tune.value?.song.tempos[0]?.[1] ?? 0) || ""}
        onchange={({ currentTarget: input }) =>
          input.reportValidity() && (recipe.tempo = input.valueAsNumber || null)}
      />
    </label>
    <label>
      Instrument
      <select bind:value={recipe.program}>
        {#each Object.entries(SOUNDS) as [name, program] (name)}
          <option value={program}>{name}</option>
        {/each}
      </select>
    </label>
    <label>
      Backing
      <select bind:value={recipe.backing}>
        <option value={true}>Chords and bass</option>
        <option value={false}>None</option>
      </select>
    </label>
  </Advanced>
</section>

{#if tune.value && tune.question}
  {const work = $derived(tune.question)}
  <Inside tune={tune.value} {track} busy={tune.busy}>
    {#snippet controls()}
      <button class="button" onclick={() => (recipe.settings.take += 1)}>
        <span class="icon swap"></span>Another take
      </button>
      <Choices
        label="Length in bars"
        options={LENGTHS as Record<string, string>}
        bind:value={() => String(recipe.bars), (bars) => (recipe.bars = Number(bars))}
      />
    {/snippet}
    {#snippet actions()}<TakeAway {work} />{/snippet}
  </Inside>
  <section class="card" aria-label="Notation">
    <Notation
      song={tune.value.song}
      {engrave}
      position={player.isPlaying(track) ? player.position : undefined}
    />
  </section>
{:else if tune.problem}
  <p class="notice error" role="alert">{tune.problem}</p>
{:else}
  <div class="empty" aria-busy="true"><span class="icon spinner"></span></div>
{/if}

<style>
  .card {
    gap: var(--s2);
  }
  .controls {
    display: grid;
    grid-template-columns: minmax(0, 5fr) minmax(0, 3fr);
    gap: var(--s4) var(--s6);

    @media (width < 58rem) {
      grid-template-columns: minmax(0, 1fr);
    }
  }
</style>
