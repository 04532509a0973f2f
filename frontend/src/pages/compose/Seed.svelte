<!-- What the composer starts from: notes that are typed or played, or a song from the library. -->
<script lang="ts">
  import { api, data } from "../../api/client";
  import { Library } from "../../api/library.svelte";
  import type { Piece, Playable } from "../../api/types";
  import BarRange from "../../ui/BarRange.svelte";
  import Dialog from "../../ui/Dialog.svelte";
  import { attempt } from "../../ui/toasts.svelte";
  import Keys from "../../views/editors/Keys.svelte";
  import Listen from "../../views/Listen.svelte";
  import { count } from "../../words";
  import PiecePicker from "../library/PiecePicker.svelte";
  import { cardOf } from "../library/pieces";
  import { Phrase } from "./phrase.svelte";
  import type { Recipe, Turn } from "./types";

  interface Props {
    recipe: Recipe;
    /** The seed as the server read it. */
    heard?: Playable;
    mostPlayed: number;
  }
  let { recipe = $bindable(), heard, mostPlayed }: Props = $props();
  const id = $props.id();

  const IDEAS = {
    Sunny: ["C4 E4 G4:1/2 A4:1/2 G4", "4/4"],
    Moody: ["A4:3/2 B4:1/2 C5 E5", "4/4"],
    Funky: ["D4:3/4 F4:3/4 G4:1/2 A4:1/2 G4:1/2 F4:1/2 D4:1/2", "4/4"],
    Waltz: ["G4:2 B4 D5:2 B4", "3/4"],
    Jig: ["D4 F#4:1/2 A4:1/2 B4:1/2 A4:1/2", "6/8"],
  } as const;

  const library = new Library();
  let open = $state<"keys" | "songs">();
  const song = $derived(typeof recipe.seed === "string" ? undefined : recipe.seed);
  const card = cardOf(() => song?.song);
  const piece = $derived(card.question === song?.song ? card.value : undefined);
  $effect(() => {
    if (open === "songs" && !library.listing) void attempt(() => library.load());
  });

  // svelte-ignore state_referenced_locally
  const phrase = new Phrase(mostPlayed, (played) =>
    attempt(async () => {
      const turn = await data<Turn>(api.POST("/api/compose/seed", { body: { played } }));
      use(turn.notes, "4/4", turn.tempo);
    }),
  );

  function use(seed: Recipe["seed"], metre = "4/4", tempo: number | null = null) {
    Object.assign(recipe, { seed, metre, tempo });
    close();
  }

  function close() {
    phrase.clear();
    open = undefined;
  }

  const choose = ({ song }: Piece) => use({ song, bars: null });
</script>

<div class="seed">
  <div class="row spread">
    <label for={id}>Start from</label>
    <span class="row ideas">
      {#each Object.entries(IDEAS) as [name, [notes, metre]] (name)}
        <button aria-pressed={recipe.seed === notes} onclick={() => use(notes, metre)}>
          {name}
        </button>
      {/each}
    </span>
  </div>
  <div class="row given">
    {#if heard}{#key heard}<Listen what="the seed" load={async () => heard} />{/key}{/if}
    {#if song}
      <strong class="clip">{piece?.title ?? "A song"}</strong>
      {#if piece}
        <BarRange
          label="Seed"
          bars={song.bars ?? [1, piece.facts.bars]}
          length={piece.facts.bars}
          onchange={(bars) => (recipe.seed = { song: song.song, bars })}
        />
      {/if}
      <button
        {id}
        class="button quiet round"
        aria-label="Type notes instead"
        onclick={() => use(IDEAS.Sunny[0])}
      >
        <span class="icon x"></span>
      </button>
    {:else}
      <input
        {id}
        value={recipe.seed}
        placeholder="C4 E4:1/2 G4"
        aria-describedby="{id}-how"
        maxlength={12 * mostPlayed}
        autocomplete="off"
        spellcheck="false"
        onchange={({ currentTarget }) => (recipe.seed = currentTarget.value)}
      />
    {/if}
    <button class="button" onclick={() => (open = "keys")}>
      <span class="icon piano"></span>Play one
    </button>
    <button class="button" onclick={() => (open = "songs")}>
      <span class="icon library"></span>Pick a song
    </button>
  </div>
  {#if !song}
    <small id="{id}-how" class="soft">
      Type note names. G4:2 lasts two beats, G4:1/2 half of one, and r is a rest.
    </small>
  {/if}
</div>

{#if open === "keys"}
  <Dialog title="Play a few notes" wide onclose={close}>
    <Keys onnote={(event) => phrase.take(event)} />
    <p class="notice" role="status">
      {phrase.notes.length
        ? `${count(phrase.notes.length, "note")} so far. Stop, and they become the seed.`
        : "Three or four are enough. Play at your own pace: the rhythm counts too."}
    </p>
  </Dialog>
{:else if open === "songs"}
  <Dialog title="Learn from a song's tune" wide onclose={close}>
    <PiecePicker {library} having="melody">
      {#snippet action(piece)}
        <button class="button" aria-label="Choose {piece.title}" onclick={() => choose(piece)}>
          Choose
        </button>
      {/snippet}
    </PiecePicker>
  </Dialog>
{/if}

<style>
  .seed {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--s2);
  }
  label {
    font-size: 0.93rem;
    font-weight: 600;
  }
  .ideas {
    gap: var(--s1);
  }
  .ideas button {
    padding: var(--s1) var(--s3);
    border-radius: 1rem;
    background: var(--well);
    font-size: var(--small);

    &[aria-pressed="true"] {
      background: var(--ink);
      color: var(--paper);
    }
  }
  .given > :is(input, strong) {
    flex: 1 1 8rem;
  }
</style>
