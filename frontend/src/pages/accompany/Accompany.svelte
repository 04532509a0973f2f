<script lang="ts">
  import { Library } from "../../api/library.svelte";
  import type { Piece } from "../../api/types";
  import { attempt } from "../../ui/toasts.svelte";
  import ChooseMelody from "../rankings/ChooseMelody.svelte";
  import { asQuery, firstWish, readWish } from "./address";
  import Welcome from "./Welcome.svelte";
  import Workbench from "./Workbench.svelte";

  let { card }: { card: Pick<Piece, "song" | "title" | "facts"> | null } = $props();
  // svelte-ignore state_referenced_locally
  let wish = $state(card && readWish(firstWish(card.song, card.facts)));
  let ranking = $state(new URLSearchParams(location.search).get("ranking") ?? "");
  let choosing = $state(false);

  const library = new Library();
  void attempt(() => library.load());

  async function choose(piece: Piece, part = piece.facts.lead) {
    [card, wish, ranking, choosing] = [piece, firstWish(piece.song, piece.facts, part), "", false];
  }

  $effect(() => {
    if (wish) history.replaceState(null, "", `?${asQuery({ ...wish, ranking })}`);
  });
</script>

<div class="page stack">
  {#if card && wish}
    {#key card.song}
      <Workbench {card} bind:wish bind:ranking {library} onchoose={() => (choosing = true)} />
    {/key}
  {:else}
    <Welcome {library} onpick={choose} onchoose={() => (choosing = true)} />
  {/if}
</div>

{#if choosing}
  <ChooseMelody
    others="Motet hears only this part, and writes new ones to go with it."
    verb="Accompany it"
    onchoose={choose}
    onclose={() => (choosing = false)}
  />
{/if}
