<!-- Before there is a melody: what the page does, and a few tunes to try at once. -->
<script lang="ts">
  import type { Library } from "../../api/library.svelte";
  import type { Piece } from "../../api/types";
  import Progress from "../../ui/Progress.svelte";
  import Listen from "../../views/Listen.svelte";
  import { summary } from "../../words";
  import { notesOf } from "../library/pieces";

  interface Props {
    library: Library;
    onpick: (piece: Piece) => void;
    onchoose: () => void;
  }
  let { library, onpick, onchoose }: Props = $props();

  const KNOWN = "twinkle happy-birthday ode-to-joy greensleeves amazing-grace when-the-saints";
  const pieces = $derived(
    KNOWN.split(" ").flatMap((slug) => library.listing?.pieces.find((p) => p.slug === slug) ?? []),
  );

  async function tuneOf(piece: Piece) {
    const song = await notesOf(piece);
    return { ...song, parts: song.parts.filter(({ role }) => role === "lead") };
  }
</script>

<header class="card empty">
  <h1>Accompany a melody</h1>
  <p>
    Bring a bare tune. Motet finds chords for it and has a band play them in the styles of your
    library, or sets it for a choir in four parts.
  </p>
  <button class="button primary large" onclick={onchoose}>Choose or upload a melody</button>
</header>

<h2>Or try one that you know</h2>
<ul class="cards">
  {#each pieces as piece (piece.id)}
    <li class="card">
      <Listen what={piece.title} load={() => tuneOf(piece)} />
      <div>
        <h3 class="clip" title={piece.title}>{piece.title}</h3>
        <p class="soft clip">{summary(piece.facts)}</p>
      </div>
      <button class="button" aria-label="Accompany {piece.title}" onclick={() => onpick(piece)}>
        Try it
      </button>
    </li>
  {/each}
</ul>
{#if library.listing?.preparing}<Progress job={library.listing.preparing} />{/if}

<style>
  li {
    display: flex;
    align-items: center;
    gap: var(--s3);
    padding: var(--s3) var(--s4);
  }
  li div {
    flex: 1;
    min-width: 0;
  }
  li p {
    font-size: var(--small);
  }
</style>
