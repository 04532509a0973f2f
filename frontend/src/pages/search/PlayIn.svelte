<!-- Keys, or one pad to tap. When the playing stops, it is written down. -->
<script lang="ts">
  import { api, data } from "../../api/client";
  import { player } from "../../sound/player.svelte";
  import { attempt } from "../../ui/toasts.svelte";
  import Keys from "../../views/editors/Keys.svelte";
  import { midi } from "../../views/editors/midi.svelte";
  import { count } from "../../words";
  import { Phrase } from "../compose/phrase.svelte";
  import type { Turn } from "../compose/types";

  let { tapped, onphrase }: { tapped: boolean; onphrase: (notes: string) => void } = $props();

  const [MOST_NOTES, TAP, VELOCITY] = [64, 72, 96];
  const PIANO = { program: 0, drums: false };

  const phrase = new Phrase(MOST_NOTES, (played) =>
    attempt(async () => {
      const turn = await data<Turn>(api.POST("/api/compose/seed", { body: { played } }));
      onphrase(turn.notes);
    }),
  );
  const progress = $derived(
    phrase.notes.length ? `${count(phrase.notes.length, "note")} so far. Stop to search.` : "",
  );

  function tap(time: number) {
    setTimeout(player.live.press(PIANO, TAP, VELOCITY), 120);
    for (const velocity of [VELOCITY, 0]) phrase.take({ pitch: TAP, velocity, time });
  }

  function press(event: KeyboardEvent) {
    if (event.key !== " " && event.key !== "Enter") return;
    event.preventDefault();
    if (!event.repeat) tap(event.timeStamp);
  }

  $effect(() => {
    if (!tapped) return;
    player.live.prepare(PIANO, [TAP]);
    return midi.listen(({ velocity, time }) => velocity && tap(time));
  });
  $effect(() => () => phrase.clear());
</script>

{#if tapped}
  <button onpointerdown={({ timeStamp }) => tap(timeStamp)} onkeydown={press}>
    {progress || "Or tap it here, at your own pace"}
  </button>
{:else}
  <div>
    <Keys onnote={(event) => phrase.take(event)} />
    <p role="status">{progress}</p>
  </div>
{/if}

<style>
  button {
    height: 3.5rem;
    border-bottom: 4px solid var(--kind);
    border-radius: var(--radius);
    background: var(--kind-wash);
    font-weight: 600;
    text-align: center;
    touch-action: manipulation;
    user-select: none;

    &:active {
      background: var(--kind-edge);
    }
  }
  div {
    position: relative;
  }
  p:not(:empty) {
    position: absolute;
    z-index: 2;
    top: 0;
    left: 50%;
    padding: var(--s1) var(--s3);
    border-radius: 1rem;
    background: var(--ink);
    color: var(--paper);
    font-size: var(--small);
    font-weight: 600;
    translate: -50% -50%;
    pointer-events: none;
  }
</style>
