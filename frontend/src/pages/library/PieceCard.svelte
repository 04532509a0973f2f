<script lang="ts">
  import type { Piece } from "../../api/types";
  import { KINDS } from "../../kinds";
  import KindLabel from "../../views/KindLabel.svelte";
  import Listen from "../../views/Listen.svelte";
  import { clock, summary } from "../../words";
  import { notesOf } from "./pieces";

  let { piece, ondelete }: { piece: Piece; ondelete?: () => void } = $props();

  // Nearly every song has the other kinds.
  const TELLING = ["melody", "bass", "texture", "drums"] as const;
</script>

<li class="card link">
  <header>
    <Listen what={piece.title} load={() => notesOf(piece)} />
    <div>
      <h3><a href="/library/{piece.id}/">{piece.title}</a></h3>
      <p class="soft clip">
        {#if piece.kind}<KindLabel kind={piece.kind} />{piece.link ? " · Shared by link" : ""}
        {:else}{[piece.style, piece.facts.composer].filter(Boolean).join(" · ")}{/if}
      </p>
    </div>
    {#if ondelete}
      <button class="button quiet round" aria-label="Delete {piece.title}" onclick={ondelete}>
        <span class="icon trash"></span>
      </button>
    {/if}
  </header>
  <p class="blurb">{piece.blurb || piece.facts.parts.join(", ")}</p>
  <footer class="row spread soft">
    <span>{summary(piece.facts)} · {clock(piece.facts.seconds)}</span>
    <span class="kinds">
      {#each piece.kind ? [] : TELLING.filter( (kind) => piece.facts.kinds.includes(kind) ) as kind (kind)}
        <span class="icon kind {kind}" role="img" aria-label={KINDS[kind].name}></span>
      {/each}
    </span>
  </footer>
</li>

<style>
  li {
    display: grid;
    grid-template: auto 1fr auto / minmax(0, 1fr);
    gap: var(--s3);
    padding: var(--s4);
  }
  header {
    display: flex;
    align-items: center;
    gap: var(--s3);
  }
  header div {
    flex: 1;
    min-width: 0;
  }
  p,
  footer {
    font-size: var(--small);
  }
  .blurb {
    max-height: 3lh;
    overflow: hidden;
    font-size: 0.93rem;
  }
  .kinds {
    display: flex;
    gap: var(--s1);
  }
  .kind {
    color: var(--kind);
  }
</style>
