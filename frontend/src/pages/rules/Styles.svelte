<!-- The way in to the rules: the built-in styles, a person's own, and where to start. -->
<script lang="ts">
  import { answer } from "../../api/answer.svelte";
  import { api, data, patiently, pause } from "../../api/client";
  import type { Method, Novelty, StyleSummary } from "../../api/types";
  import Confirm from "../../ui/Confirm.svelte";
  import SavedCard from "../../ui/SavedCard.svelte";
  import { count } from "../../words";
  import ChoosePieces from "./ChoosePieces.svelte";
  import { ruleLink } from "./links";

  let { styles, method }: { styles: StyleSummary[]; method: Method } = $props();
  let making = $state(false);
  let doomed = $state.raw<StyleSummary>();

  const STATES = { learning: "being learned", stopped: "cancelled", failed: "failed", done: "" };
  const builtIn = $derived(styles.filter((style) => style.built_in));
  const own = $derived(styles.filter((style) => !style.built_in));
  const novelties = answer<Novelty[]>()(
    () => (builtIn[0]?.gathered ? { ref: builtIn[0].ref } : undefined),
    (path) => api.GET("/api/styles/{ref}/novelties", { params: { path } }),
  );

  function size({ pieces, state }: StyleSummary) {
    return [count(pieces, "piece"), STATES[state]].filter(Boolean).join(" · ");
  }

  async function refresh() {
    styles = await patiently(() => data<StyleSummary[]>(api.GET("/api/styles")));
  }

  async function follow() {
    while (!builtIn.length || styles.some(({ state }) => state === "learning")) {
      await pause(1000);
      await refresh();
    }
  }
  void follow();
</script>

<div class="page stack">
  <header class="hero">
    <h1>Every style has rules.<br /><em>Hear where they come from.</em></h1>
    <p>
      Motet is told no music theory. It counts what composers wrote, finds the habits that explain
      the most, and only then puts names to them.
    </p>
  </header>

  <ul class="cards" aria-label="Built-in styles">
    {#each builtIn as style (style.ref)}
      <li class="card link">
        <h2><a href="/rules/{style.ref}/">{style.title}</a></h2>
        <p>{style.blurb}</p>
        <small class="soft">{size(style)}</small>
      </li>
    {:else}
      <li class="notice"><span class="icon spinner"></span> This new site is getting ready.</li>
    {/each}
  </ul>

  <h2 class="section">Beside the textbook</h2>
  <ul class="cards">
    <li class="card link">
      <p class="eyebrow">What it teaches</p>
      <h3><a href="/rules/curriculum/">The curriculum, put to the test</a></h3>
      <p class="soft">Which topics of a university theory course hold up in the music itself?</p>
    </li>
    {#each novelties.value ?? [] as novelty (novelty.name)}
      <li class="card link">
        <p class="eyebrow">What it leaves out</p>
        <h3><a href={ruleLink("chorales", novelty.id, novelty)}>{novelty.name}</a></h3>
        <p class="soft">{novelty.sentence}</p>
      </li>
    {/each}
  </ul>

  <header class="row spread section">
    <h2>Your styles</h2>
    <button class="button primary" onclick={() => (making = true)}>
      <span class="icon plus"></span>Learn a style
    </button>
  </header>
  <ul class="cards">
    {#each own as style (style.ref)}
      <SavedCard
        title={style.title}
        href="/rules/{style.ref}/"
        updated={style.updated}
        verb="Delete"
        ondrop={() => (doomed = style)}
      >
        <span>{size(style)}</span>
      </SavedCard>
    {/each}
  </ul>
  {#if !own.length}
    <p class="soft">
      Choose some songs or drop in a folder’s worth of files, and watch their rules appear. Then
      compare them with Bach’s.
    </p>
  {/if}
</div>

{#if making}<ChoosePieces {method} onclose={() => (making = false)} />{/if}
{#if doomed}
  {const { ref, title } = $derived(doomed)}
  <Confirm
    title="Delete {title}?"
    consequence="Its rules, and the files that you brought for it, go with it. Songs in your library stay."
    verb="Delete"
    action={() => api.DELETE("/api/styles/{ref}", { params: { path: { ref } } }).then(refresh)}
    onclose={() => (doomed = undefined)}
  />
{/if}

<style>
  .hero em {
    color: var(--texture);
  }
  .cards {
    grid-template-columns: repeat(auto-fit, minmax(min(16rem, 100%), 1fr));
  }
  .cards:last-of-type {
    grid-template-columns: repeat(auto-fill, minmax(min(20rem, 100%), 1fr));
  }
  .section {
    margin-top: var(--s5);
  }
  .link {
    display: flex;
    flex-direction: column;
    gap: var(--s2);

    p.soft {
      font-size: 0.93rem;
    }
    small {
      margin-top: auto;
    }
  }
</style>
