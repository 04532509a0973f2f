<!-- The composer: a tune from a seed, or call and response. -->
<script lang="ts">
  import Choices from "../../ui/Choices.svelte";
  import Duet from "./Duet.svelte";
  import Tune from "./Tune.svelte";
  import type { Fields, Presets, Recipe } from "./types";

  interface Props {
    presets: Presets;
    fields: Fields;
    mostTurns: number;
    mostPlayed: number;
  }
  let { presets, fields, mostTurns, mostPlayed }: Props = $props();

  const MODES = { tune: "Compose a tune", duet: "Call and response" };

  /** The address holds the recipe, so that a tune survives a reload and can be sent on. */
  function opened(): Recipe {
    const given = new URLSearchParams(location.hash.slice(1)).get("recipe");
    const settings = presets.tune.settings;
    const usual = { seed: "C4 E4 G4:1/2 A4:1/2 G4", metre: "4/4", tempo: null, bars: 8 };
    const recipe: Recipe = { kind: "tune", ...usual, settings, program: 0, backing: true };
    try {
      const saved = JSON.parse(given ?? "{}");
      return { ...recipe, ...saved, settings: { ...settings, ...saved.settings } };
    } catch {
      return recipe;
    }
  }

  let recipe = $state(opened());
  let mode = $state<keyof typeof MODES>(location.hash.includes("mode=duet") ? "duet" : "tune");

  $effect(() => {
    const address = `#mode=${mode}&recipe=${encodeURIComponent(JSON.stringify(recipe))}`;
    // Browsers refuse a page that rewrites its address as fast as a knob turns.
    const timer = setTimeout(() => history.replaceState(null, "", address), 300);
    return () => clearTimeout(timer);
  });
</script>

<div class="page stack">
  <header class="row spread">
    <div>
      <h1>Composer</h1>
      <p class="soft">It learns from a few notes, writes more, and shows why it chose each one.</p>
    </div>
    <div class="row">
      <Choices label="Way of composing" options={MODES} bind:value={mode} />
      <a class="button quiet" href="/accompany/">
        Accompany a melody<span class="icon arrow"></span>
      </a>
    </div>
  </header>
  {#if mode === "tune"}
    <Tune bind:recipe {presets} {fields} {mostPlayed} />
  {:else}
    <Duet bind:recipe {presets} {fields} {mostTurns} {mostPlayed} />
  {/if}
</div>
