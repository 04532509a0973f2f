<script lang="ts">
  import { flip } from "svelte/animate";
  import { prefersReducedMotion } from "svelte/motion";
  import { LiveRanking } from "../../api/rankings.svelte";
  import type { Ranking } from "../../api/types";
  import { player } from "../../sound/player.svelte";
  import BarRange from "../../ui/BarRange.svelte";
  import ShareLink from "../../ui/ShareLink.svelte";
  import Title from "../../ui/Title.svelte";
  import { attempt } from "../../ui/toasts.svelte";
  import AddCandidates from "./AddCandidates.svelte";
  import CandidateRow from "./CandidateRow.svelte";
  import Matrix from "./Matrix.svelte";
  import Scoring from "./Scoring.svelte";
  import Studies from "./Studies.svelte";

  let { initial }: { initial: Ranking } = $props();
  // svelte-ignore state_referenced_locally
  const ranking = new LiveRanking(initial);
  const view = $derived(ranking.view);
  const proposals = $derived(
    `/accompany/?song=${view.song}&part=${view.part}&start=${view.bars[0]}&end=${view.bars[1]}` +
      `&ranking=${view.ref}`,
  );
  let dialog = $state<"add" | "share">();
  let opened = $state<number>();
  player.prepare();
</script>

<div class="page stack">
  <header class="row spread">
    <div class="heading">
      <p class="eyebrow">{view.mine ? "Ranking" : "Shared ranking"}</p>
      <Title
        title={view.title}
        label="Ranking name"
        rename={view.mine ? (title) => ranking.change({ title }) : undefined}
      />
    </div>
    <div class="row">
      <a class="button" href="/api/rankings/{view.ref}/csv" download>
        <span class="icon download"></span>CSV
      </a>
      {#if view.mine}
        <button class="button" onclick={() => (dialog = "share")}>
          <span class="icon share"></span>Share
        </button>
        <a class="button" href={proposals}><span class="icon wand"></span>Let Motet propose some</a>
        <button class="button primary" onclick={() => (dialog = "add")}>
          <span class="icon plus"></span>Add accompaniments
        </button>
      {/if}
    </div>
  </header>

  <div class="melody kind row spread">
    <strong class="clip"><span class="icon"></span> {view.melody}</strong>
    <span class="row">
      <BarRange
        label="Compare"
        bars={view.bars}
        length={view.length}
        disabled={!view.mine}
        onchange={(bars) => attempt(() => ranking.change({ bars }))}
      />
      <small class="soft">of {view.length}, the same for every accompaniment</small>
    </span>
  </div>

  <Scoring {ranking} />
  {#if view.rows.length}
    <ol class="card" aria-label="Accompaniments, best first" aria-busy={view.busy}>
      {#each view.rows as row, i (row.id)}
        <li animate:flip={{ duration: prefersReducedMotion.current ? 0 : 250 }}>
          <CandidateRow
            {ranking}
            {row}
            top={i === 0}
            open={opened === row.id}
            ontoggle={() => (opened = opened === row.id ? undefined : row.id)}
          />
        </li>
      {/each}
    </ol>
    <p class="soft footnote">
      The band around each score is how far it might move on other bars like these. Flow measures
      how closely two parts work together, not whether the music is good, so let your ears have the
      last word.
    </p>
  {:else}
    <div class="card empty">
      <h2>Nothing to rank yet</h2>
      {#if view.mine}
        <p>
          Bring files, try songs from the library, or type some chords and pick a style to play them
          in.
        </p>
        <button class="button" onclick={() => (dialog = "add")}>Add the first one</button>
      {/if}
    </div>
  {/if}

  {#if view.matrix}<Matrix matrix={view.matrix} />{/if}
  {#if view.mine}<Studies {ranking} />{/if}
</div>

{#if dialog === "add"}<AddCandidates {ranking} onclose={() => (dialog = undefined)} />{/if}
{#if dialog === "share"}
  <ShareLink
    thing="Ranking"
    contents="the melody and its accompaniments"
    link={view.link}
    share={(shared) => ranking.change({ shared })}
    onclose={() => (dialog = undefined)}
  />
{/if}

<style>
  .heading {
    --title-size: clamp(1.6rem, 4vw, 2.1rem);
    min-width: 0;
    max-width: 100%;
  }
  .melody {
    padding: var(--s3) var(--s4);
    border: 1.5px solid var(--kind-edge);
    border-radius: var(--radius);
    background: var(--kind-wash);
  }
  .melody .icon {
    margin-right: var(--s1);
    color: var(--kind-text);
    vertical-align: -0.2em;
  }
  ol {
    padding-block: var(--s2);
  }
  li + li {
    border-top: 1px solid var(--line);
  }
  .footnote {
    max-width: 50rem;
    font-size: var(--small);
  }
</style>
