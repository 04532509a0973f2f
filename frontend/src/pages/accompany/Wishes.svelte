<!-- Who accompanies the melody, and how. -->
<script lang="ts">
  import { api, data } from "../../api/client";
  import type { Library } from "../../api/library.svelte";
  import type { StyleSummary } from "../../api/types";
  import Choices from "../../ui/Choices.svelte";
  import Dialog from "../../ui/Dialog.svelte";
  import { attempt } from "../../ui/toasts.svelte";
  import PiecePicker from "../library/PiecePicker.svelte";
  import { cardOf, provenance } from "../library/pieces";
  import type { Wish } from "./types";

  let { wish = $bindable(), library }: { wish: Wish; library: Library } = $props();
  const VOICES = { "": "Where it lies best", S: "Soprano", A: "Alto", T: "Tenor", B: "Bass" };

  const donors = $derived(
    (library.listing?.pieces ?? []).filter(({ facts }) => facts.kinds.includes("texture")),
  );
  // The menu has the starters and the latest songs. Any other is found by a search.
  const unlisted = $derived(donors.some(({ song }) => song === wish.style) ? "" : wish.style);
  const card = cardOf(() => (library.listing && unlisted) || undefined);
  let finding = $state(false);

  let taught = $state.raw<StyleSummary[]>([]);
  void attempt(async () => {
    const styles = await data<StyleSummary[]>(api.GET("/api/styles"));
    taught = styles.filter((style) => !style.built_in && style.gathered);
  });
</script>

<div class="wishes row">
  <Choices
    label="Accompanied by"
    options={{ band: "A band", choir: "A choir in four parts" }}
    bind:value={wish.ensemble}
  />
  {#if wish.ensemble === "band"}
    <label class="row">
      Style
      <select bind:value={wish.style}>
        <option value="">Let Motet choose</option>
        {#each donors as piece (piece.id)}
          <option value={piece.song}>{provenance(piece)}: {piece.title}</option>
        {/each}
        {#if unlisted}<option value={unlisted}>{card.value?.title ?? "…"}</option>{/if}
      </select>
    </label>
    <button class="button" onclick={() => (finding = true)}>
      <span class="icon search"></span>Find a song…
    </button>
  {:else}
    <label class="row">
      Melody’s voice
      <select bind:value={wish.voice}>
        {#each Object.entries(VOICES) as [value, name] (value)}
          <option {value}>{name}</option>
        {/each}
      </select>
    </label>
    {#if taught.length}
      <label class="row">
        Rules
        <select bind:value={wish.rules}>
          <option value="">Bach chorales</option>
          {#each taught as { ref, title } (ref)}<option value={ref}>{title}</option>{/each}
        </select>
      </label>
    {/if}
  {/if}
  <button class="button" onclick={() => (wish.seed += 1)}>
    <span class="icon wand"></span>Other ideas
  </button>
</div>

{#if finding}
  <Dialog title="Play it in the style of a song" wide onclose={() => (finding = false)}>
    <PiecePicker {library} having="texture">
      {#snippet action({ song, title })}
        <button
          class="button"
          aria-label="Choose {title}"
          onclick={() => ([wish.style, finding] = [song, false])}
        >
          Choose
        </button>
      {/snippet}
    </PiecePicker>
  </Dialog>
{/if}

<style>
  .wishes {
    gap: var(--s3) var(--s4);
  }
  label {
    color: var(--soft);
    font-size: 0.93rem;
  }
  select {
    max-width: 14rem;
  }
  button:last-child {
    margin-left: auto;
  }
</style>
