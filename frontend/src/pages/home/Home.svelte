<!-- The ready mashup. Each click swaps one fragment for the next starter piece's. -->
<script lang="ts">
  import { api, data } from "../../api/client";
  import { Library } from "../../api/library.svelte";
  import { openRoom } from "../../api/rooms";
  import type { Mix, Recipe } from "../../api/types";
  import { KINDS } from "../../kinds";
  import Progress from "../../ui/Progress.svelte";
  import { attempt } from "../../ui/toasts.svelte";
  import KindLabel from "../../views/KindLabel.svelte";
  import Stage from "../../views/Stage.svelte";

  let { recipe }: { recipe: Recipe } = $props();

  const SWAPPABLE: (keyof Recipe)[] = ["melody", "rhythm", "harmony", "texture"];

  const library = new Library();
  void attempt(() => library.load());

  let shown = $state.raw<{ recipe: Recipe; mix: Mix }>();

  const starters = $derived(library.listing?.pieces.filter(({ slug }) => slug) ?? []);
  const piece = (kind: keyof Recipe) => starters.find(({ slug }) => slug === recipe[kind]);
  const ready = $derived(SWAPPABLE.every(piece));

  function swap(kind: keyof Recipe) {
    const choices = starters.filter(({ facts }) => facts.kinds.includes(kind));
    const next =
      choices[(choices.findIndex(({ slug }) => slug === recipe[kind]) + 1) % choices.length];
    recipe = { ...recipe, [kind]: next?.slug };
  }

  function open() {
    return openRoom(`${piece("melody")?.title} meets ${piece("texture")?.title}`, { recipe });
  }

  $effect(() => {
    const asked = recipe;
    if (!ready) return;
    void attempt(async () => {
      const mix = await data<Mix>(api.GET("/api/showcase", { params: { query: asked } }));
      if (asked === recipe) shown = { recipe: asked, mix };
    });
  });
</script>

<section class="card stack" aria-label="A mashup to try">
  <div class="recipe">
    {#each SWAPPABLE as kind (kind)}
      <button class="kind {kind}" disabled={!ready} onclick={() => swap(kind)}>
        <span class="unseen">Swap the</span>
        <KindLabel {kind} />
        <strong class="clip">{piece(kind)?.title ?? "…"}</strong>
        <small class="soft clip">{KINDS[kind].meaning}</small>
        <span class="icon swap"></span>
      </button>
    {/each}
  </div>
  <div class="row spread">
    <p class="soft">Press play, then click a fragment to swap it for another song’s.</p>
    <button class="button primary" disabled={!ready} onclick={() => attempt(open)}>
      Open this in a room<span class="icon right"></span>
    </button>
  </div>
  {#if shown}
    {const heard = $derived(shown.recipe)}
    <Stage
      song={shown.mix.song}
      flow={shown.mix.flow}
      rollHeight={190}
      engrave={(page) =>
        data(api.GET("/api/showcase/notation", { params: { query: { ...heard, ...page } } }))}
    />
  {:else}
    <div class="empty">
      <span class="icon spinner"></span>
      {#if library.listing?.preparing}<Progress job={library.listing.preparing} />{/if}
    </div>
  {/if}
</section>

<style>
  .recipe {
    display: grid;
    grid-template-columns: repeat(4, minmax(0, 1fr));
    gap: var(--s2);

    @media (width < 48rem) {
      grid-template-columns: repeat(2, minmax(0, 1fr));
    }
  }
  .kind {
    position: relative;
    display: grid;
    padding: var(--s3) var(--s4);
    border: 1.5px solid var(--kind-edge);
    border-radius: var(--radius);
    background: var(--kind-wash);
    transition: border-color var(--ease);
  }
  .kind:hover {
    border-color: var(--kind);
  }
  strong {
    font-size: 1.05rem;
  }
  .swap {
    position: absolute;
    top: var(--s3);
    right: var(--s3);
    color: var(--kind-text);
  }
  .empty {
    min-height: 30rem;
  }
</style>
