<!-- Every setting but the knob, with the paper's as presets. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  import { api, data } from "../../api/client";
  import type { StyleSummary } from "../../api/types";
  import { attempt } from "../../ui/toasts.svelte";
  import { pitchName, range } from "../../views/editors/pitches";
  import { colour, title } from "./components";
  import Setting from "./Setting.svelte";
  import type { Fields, Presets, Recipe, Settings } from "./types";

  interface Props {
    recipe: Recipe;
    presets: Presets;
    fields: Fields;
    children?: Snippet;
  }
  let { recipe = $bindable(), presets, fields, children }: Props = $props();

  const MEMORIES = ["pitch", "interval", "continuity", "creative"];
  const KEYS = [
    ..."C Db D Eb E F F# G Ab A Bb B".split(" ").map((tonic) => `${tonic} major`),
    ..."C C# D Eb E F F# G G# A Bb B".split(" ").map((tonic) => `${tonic} minor`),
  ];

  let styles = $state.raw<StyleSummary[]>([]);
  const settings = $derived(recipe.settings as Settings);
  const names = $derived(Object.keys(fields) as (keyof Settings)[]);
  const preset = $derived(
    Object.keys(presets).find((name) => JSON.stringify(applied(name)) === JSON.stringify(settings)),
  );

  function applied(name: string): Settings {
    return {
      ...settings,
      ...presets[name]?.settings,
      adventure: settings.adventure,
      take: settings.take,
    };
  }

  const loadStyles = () =>
    attempt(async () => (styles = await data<StyleSummary[]>(api.GET("/api/styles"))));
</script>

<details ontoggle={({ currentTarget }) => currentTarget.open && loadStyles()}>
  <summary>
    Advanced
    {#if preset !== "tune" || recipe.style}<span class="soft">(changed)</span>{/if}
  </summary>
  <div class="stack">
    <div class="general">
      <label class="wide">
        Preset
        <select
          value={preset ?? ""}
          onchange={({ currentTarget }) => (recipe.settings = applied(currentTarget.value))}
        >
          {#if !preset}<option value="">Your own settings</option>{/if}
          {#each Object.entries(presets) as [name, { title }] (name)}
            <option value={name}>{title}</option>
          {/each}
        </select>
      </label>
      <label>
        Follow the rules of
        <select bind:value={() => recipe.style ?? null, (ref) => (recipe.style = ref)}>
          <option value={null}>No style</option>
          {#each styles as { ref, title } (ref)}<option value={ref}>{title}</option>{/each}
        </select>
      </label>
      <label>
        Key
        <select bind:value={recipe.settings.key}>
          <option value={null}>As heard</option>
          {#each KEYS as key (key)}<option>{key}</option>{/each}
        </select>
      </label>
      {#each [["low", "Lowest note"], ["high", "Highest note"]] as const as [end, label] (end)}
        <label>
          {label}
          <select bind:value={recipe.settings[end]}>
            <option value={null}>To suit</option>
            {#each range(21, 108) as pitch (pitch)}
              <option value={pitch}>{pitchName(pitch, { tonic: 0, mode: "major" })}</option>
            {/each}
          </select>
        </label>
      {/each}
      {@render children?.()}
    </div>
    <div class="row switches" role="group" aria-label="Components">
      {#each fields.components.items?.enum ?? [] as name (name)}
        <label>
          <input
            type="checkbox"
            value={name}
            disabled={settings.components.join() === name}
            bind:group={recipe.settings.components}
          />
          {title(name)}
        </label>
      {/each}
      <label><input type="checkbox" bind:checked={recipe.settings.rhythm} /> Rhythm</label>
      <label>
        <input type="checkbox" bind:checked={recipe.settings.tuning} /> Steer clear of loops and noise
      </label>
    </div>
    <div class="memories">
      {#each MEMORIES as owner (owner)}
        <fieldset style:--kind={colour(owner)}>
          <legend>{title(owner)}</legend>
          {#each names.filter((name) => name.startsWith(`${owner}_`)) as name (name)}
            <Setting bind:settings={recipe.settings} {name} field={fields[name]} />
          {/each}
        </fieldset>
      {/each}
      <fieldset style:--kind={colour("")}>
        <legend>All memories</legend>
        <Setting bind:settings={recipe.settings} name="alpha" field={fields.alpha} />
        <Setting bind:settings={recipe.settings} name="capacity" field={fields.capacity} />
      </fieldset>
    </div>
  </div>
</details>

<style>
  details {
    font-size: 0.93rem;
  }
  summary {
    width: fit-content;
    font-weight: 600;
  }
  .stack {
    padding-top: var(--s3);
  }
  .general {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(12rem, 45%), 1fr));
    gap: var(--s3);
  }
  .general :global(label) {
    display: grid;
    gap: var(--s1);
    font-size: var(--small);
    font-weight: 600;
  }
  .general .wide {
    grid-column: span 2;
  }
  .general :global(:is(select, input)) {
    font-weight: 400;
  }
  .switches {
    gap: var(--s2) var(--s4);
  }
  .memories {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(12rem, 1fr));
    gap: var(--s4);
  }
  fieldset {
    display: grid;
    align-content: start;
    gap: var(--s3);
    min-width: 0;
    padding: 0;
    border: 0;
  }
  legend {
    width: 100%;
    margin-bottom: var(--s2);
    padding: 0;
    border-bottom: 3px solid var(--kind);
    font-weight: 700;
  }
</style>
