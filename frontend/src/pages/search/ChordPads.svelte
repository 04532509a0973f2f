<!-- The everyday chords of a key, to hear and add. The key does not matter to a search. -->
<script lang="ts">
  import { player } from "../../sound/player.svelte";

  let { onchord }: { onchord: (symbol: string) => void } = $props();

  const CHORDS = [
    ["C", "I", [48, 60, 64, 67]],
    ["Dm", "ii", [50, 62, 65, 69]],
    ["Em", "iii", [52, 59, 64, 67]],
    ["F", "IV", [41, 60, 65, 69]],
    ["G", "V", [43, 59, 62, 67]],
    ["Am", "vi", [45, 60, 64, 69]],
    ["B♭", "♭VII", [46, 58, 62, 65]],
    ["D", "II", [50, 62, 66, 69]],
    ["E", "III", [52, 59, 64, 68]],
  ] as const;
  const PIANO = { program: 0, drums: false };

  function add(symbol: string, pitches: readonly number[]) {
    for (const pitch of pitches) setTimeout(player.live.press(PIANO, pitch, 80), 700);
    onchord(symbol);
  }

  $effect(() => {
    player.live.prepare(
      PIANO,
      CHORDS.flatMap(([, , pitches]) => pitches),
    );
  });
</script>

<div role="group" aria-label="Chords to add">
  {#each CHORDS as [symbol, numeral, pitches] (symbol)}
    <button aria-label="Add {symbol}" onclick={() => add(symbol, pitches)}>
      {symbol}<small class="soft">{numeral}</small>
    </button>
  {/each}
</div>

<style>
  div {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(3.5rem, 1fr));
    gap: var(--s2);
  }
  button {
    display: grid;
    place-content: center;
    height: 4.25rem;
    border-bottom: 4px solid var(--kind);
    border-radius: var(--radius);
    background: var(--kind-wash);
    font-weight: 700;
    line-height: 1.25;
    text-align: center;

    &:is(:hover, :active) {
      background: var(--kind-edge);
    }
  }
  small {
    font-weight: 400;
  }
</style>
