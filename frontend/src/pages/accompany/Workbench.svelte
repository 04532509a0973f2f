<!-- A melody, its proposals, and the chosen one on the stage. -->
<script lang="ts">
  import { untrack } from "svelte";
  import { api, data } from "../../api/client";
  import type { Library } from "../../api/library.svelte";
  import type { Page, PageQuery, Piece } from "../../api/types";
  import { player } from "../../sound/player.svelte";
  import BarRange from "../../ui/BarRange.svelte";
  import DownloadMenu from "../../ui/DownloadMenu.svelte";
  import Progress from "../../ui/Progress.svelte";
  import { attempt } from "../../ui/toasts.svelte";
  import Stage from "../../views/Stage.svelte";
  import { asQuery } from "./address";
  import ProposalCard from "./ProposalCard.svelte";
  import { Proposals } from "./proposals.svelte";
  import type { Destination, Offer, Take, Wish } from "./types";
  import Wishes from "./Wishes.svelte";

  interface Props {
    card: Pick<Piece, "title" | "facts">;
    wish: Wish;
    /** The ranking that led here, which proposals go back to. */
    ranking: string;
    library: Library;
    onchoose: () => void;
  }
  let { card, wish = $bindable(), ranking = $bindable(), library, onchoose }: Props = $props();
  const track = $props.id();
  const proposals = new Proposals();
  let place = $state(0);
  let sending = $state(false);

  const chosen = $derived(proposals.found[place] ?? proposals.found[0]);

  $effect(() => {
    const asked = $state.snapshot(wish);
    void untrack(() => ((place = 0), proposals.ask(asked)));
    return () => proposals.stop();
  });

  /** Going from one proposal to another keeps the place, so that they are easy to compare. */
  function toggle(at: number, { song }: Offer) {
    if (!player.isPlaying(track)) player.play(track, song, true);
    else if (at === place) player.pause();
    place = at;
  }

  function engrave(take: Take, page: PageQuery) {
    const params = { query: { ...take, ...page } };
    return data<Page>(api.GET("/api/accompaniments/take/notation", { params }));
  }

  async function send(call: Parameters<typeof data<Destination>>[0]) {
    sending = true;
    await attempt(async () => location.assign((await data<Destination>(call)).path));
    sending = false;
  }

  function rank(takes: Take[]) {
    return send(api.POST("/api/accompaniments/ranking", { body: { takes, ranking } }));
  }
</script>

<header class="row spread">
  <div class="heading">
    <p class="eyebrow">Accompany a melody</p>
    <h1 class="clip">{card.title}</h1>
  </div>
  <button class="button" onclick={onchoose}><span class="icon swap"></span>Another melody</button>
</header>

<div class="melody kind row spread">
  <label class="row">
    <span class="icon"></span><strong>Melody</strong>
    {#if card.facts.pitched.length > 1}
      <select bind:value={wish.part} onchange={() => (ranking = "")}>
        {#each card.facts.pitched as index (index)}
          <option value={index}>{card.facts.parts[index]}</option>
        {/each}
      </select>
    {/if}
  </label>
  <span class="row">
    <BarRange
      label="Accompany"
      bars={[wish.start, wish.end]}
      length={card.facts.bars}
      onchange={(bars) => ([wish.start, wish.end] = bars)}
    />
    <small class="soft">of {card.facts.bars}</small>
  </span>
</div>

<Wishes bind:wish {library} />

{#if proposals.problem}
  <p class="notice" role="alert">{proposals.problem}</p>
{:else}
  <ul class="cards" aria-label="Proposals" aria-busy={proposals.busy}>
    {#each proposals.found as { offer }, at (at)}
      <li class={{ stale: proposals.busy && !proposals.done }}>
        <ProposalCard
          {offer}
          chosen={offer === chosen?.offer}
          playing={offer === chosen?.offer && player.isPlaying(track)}
          onchoose={() => (place = at)}
          ontoggle={() => toggle(at, offer)}
        />
      </li>
    {/each}
  </ul>
  <div class="status row spread">
    {#if proposals.busy}
      <Progress job={{ label: "Writing", done: proposals.done, total: proposals.total || 6 }} />
      <button class="button" onclick={() => proposals.stop()}>Stop</button>
    {:else if chosen}
      <p class="soft">
        The number is flow: how closely the new parts work with the melody. It is no measure of
        beauty, so let your ears choose.
      </p>
      <button
        class="button"
        disabled={sending}
        onclick={() => rank(proposals.found.map(({ take }) => take))}
      >
        {ranking ? "Add them all to your ranking" : "Rank them all"}
      </button>
    {/if}
  </div>
{/if}

{#if chosen}
  {const { take, offer } = $derived(chosen)}
  <section class="card stack" aria-label="The chosen proposal">
    <div class="row spread">
      <h2 class="clip">{offer.name}</h2>
      <div class="row">
        <DownloadMenu
          url="/api/accompaniments/take/download"
          query={take}
          print="/accompany/print/{asQuery(take)}/"
        />
        <button class="button" disabled={sending} onclick={() => rank([take])}>
          {ranking ? "Add to your ranking" : "Rank it"}
        </button>
        <button
          class="button primary"
          disabled={sending}
          onclick={() => send(api.POST("/api/accompaniments/room", { body: take }))}
        >
          Open in a room<span class="icon arrow"></span>
        </button>
      </div>
    </div>
    <Stage song={offer.song} flow={offer.flow} {track} engrave={(page) => engrave(take, page)} />
  </section>
{/if}

<style>
  .heading {
    min-width: 0;
    max-width: 100%;
  }
  h1 {
    line-height: 1.3;
  }
  .melody {
    padding: var(--s2) var(--s4);
    border: 1.5px solid var(--kind-edge);
    border-radius: var(--radius);
    background: var(--kind-wash);
  }
  .melody label {
    min-height: 2.6rem;
  }
  .melody .icon {
    color: var(--kind-text);
  }
  .stale {
    opacity: 0.5;
    transition: opacity var(--ease) 0.2s;
  }
  .status {
    flex-wrap: nowrap;
    min-height: 2.9rem;
    font-size: var(--small);
  }
</style>
