<!-- Call and response. The page keeps the conversation, and sends it with each new call. -->
<script lang="ts">
  import { api, data } from "../../api/client";
  import { player } from "../../sound/player.svelte";
  import { attempt } from "../../ui/toasts.svelte";
  import Keys from "../../views/editors/Keys.svelte";
  import type { KeyEvent } from "../../views/editors/midi.svelte";
  import { count } from "../../words";
  import Advanced from "./Advanced.svelte";
  import Exchanges from "./Exchanges.svelte";
  import Inside from "./Inside.svelte";
  import Knob from "./Knob.svelte";
  import { Phrase } from "./phrase.svelte";
  import TakeAway from "./TakeAway.svelte";
  import type { Exchange, Fields, Played, Presets, Recipe } from "./types";

  interface Props {
    recipe: Recipe;
    presets: Presets;
    fields: Fields;
    mostTurns: number;
    mostPlayed: number;
  }
  let { recipe = $bindable(), presets, fields, mostTurns, mostPlayed }: Props = $props();
  const track = $props.id();

  const STORE = "motet-duet";

  let earlier = $state.raw<Pick<Exchange, "turns" | "call" | "song">[]>(
    JSON.parse(sessionStorage.getItem(STORE) ?? "[]"),
  );
  let latest = $state.raw<Exchange>();
  let thinking = $state(false);
  const turns = $derived(earlier.flatMap((exchange) => exchange.turns));

  // svelte-ignore state_referenced_locally
  const phrase = new Phrase(mostPlayed, (played) => attempt(() => call(played)));

  async function call(played: Played) {
    const body = { played, turns, settings: recipe.settings, style: recipe.style };
    thinking = true;
    try {
      latest = await data<Exchange>(api.POST("/api/compose/answer", { body }));
    } finally {
      thinking = false;
    }
    const { call, song } = latest;
    earlier = [...earlier, { turns: latest.turns, call, song }].slice(-mostTurns / 2);
    if (!phrase.notes.length) player.play(track, song, false, { position: song.start });
  }

  function hear(event: KeyEvent) {
    if (event.velocity && player.playing) player.pause();
    phrase.take(event);
  }

  function forget() {
    player.pause();
    [earlier, latest] = [[], undefined];
  }

  const status = $derived.by(() => {
    if (phrase.notes.length) return `Listening: ${count(phrase.notes.length, "note")}…`;
    if (thinking || player.isPlaying(track)) return "Answering…";
    return earlier.length ? "Your turn" : "Play a few notes, then stop";
  });

  $effect(() => sessionStorage.setItem(STORE, JSON.stringify(earlier)));
  $effect(() => () => phrase.clear());
</script>

<section class="card stack" aria-label="Call and response">
  <div class="top">
    <div>
      <h2 role="status">{status}</h2>
      <p class="soft">It answers when you pause, and learns from every phrase.</p>
    </div>
    <Knob bind:value={recipe.settings.adventure} />
  </div>
  {#if earlier.length}<Exchanges exchanges={earlier} />{/if}
  <Keys onnote={hear} />
  <Advanced bind:recipe {presets} {fields} />
</section>

{#snippet actions()}
  <div class="row">
    <button class="button quiet" onclick={forget}>
      <span class="icon trash"></span>Start afresh
    </button>
    <TakeAway work={{ kind: "duet", turns }} />
  </div>
{/snippet}

{#if latest}
  <Inside tune={latest} {track} {actions} />
{:else if earlier.length}
  {@render actions()}
{/if}

<style>
  .top {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(20rem, 100%), 1fr));
    gap: var(--s3) var(--s6);
  }
</style>
