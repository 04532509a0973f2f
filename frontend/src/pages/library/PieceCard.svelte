<script lang="ts">
  import type { Piece } from "../../api/types";
  import { KINDS } from "../../kinds";
  import KindLabel from "../../views/KindLabel.svelte";
  import Listen from "../../views/Listen.svelte";
  import { clock, summary } from "../../words";
  import { notesOf } from "./pieces";
  import { isOwn } from "./shelves";
  import type { Shelves } from "./types";

  interface Props {
    piece: Piece;
    shelves: Shelves;
    selected: boolean;
  }
  let { piece, shelves, selected = $bindable() }: Props = $props();

  const classes = $derived.by(() => {
    const places = shelves.collections.filter(({ id }) => piece.collections.includes(id));
    const ids = isOwn(piece) ? [piece, ...places].flatMap((each) => each.classes) : [];
    return shelves.classes.filter(({ id }) => ids.includes(id)).map(({ title }) => title);
  });

  // Nearly every song has the other kinds.
  const TELLING = ["melody", "bass", "texture", "drums"] as const;
</script>

<li class={["card link", { selected }]}>
  <header>
    <Listen what={piece.title} load={() => notesOf(piece)} />
    <div>
      <h3><a href="/library/{piece.id}/">{piece.title}</a></h3>
      <p class="soft clip">
        {#if piece.kind}<KindLabel kind={piece.kind} />{piece.link ? " · Shared by link" : ""}
        {:else}{[piece.style, piece.facts.composer].filter(Boolean).join(" · ")}{/if}
      </p>
    </div>
    <label>
      <input type="checkbox" aria-label="Select {piece.title}" bind:checked={selected} />
    </label>
  </header>
  <div>
    <p class="blurb">{piece.blurb || piece.facts.parts.filter(Boolean).join(", ")}</p>
    {#if piece.shared_by || classes.length}
      <p class="soft clip">
        <span class="icon users"></span>
        {piece.shared_by ? `From ${piece.shared_by}` : `Shared with ${classes.join(", ")}`}
      </p>
    {/if}
  </div>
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
  li.selected {
    border-color: var(--ink);
    box-shadow: 0 0 0 1px var(--ink);
  }
  label {
    z-index: 1;
    display: grid;
    flex: none;
    place-items: center;
    width: 2.75rem;
    height: 2.75rem;
    margin: 0 calc(-1 * var(--s2));
    cursor: pointer;
  }
  input {
    width: 1.1rem;
    height: 1.1rem;
    cursor: inherit;
  }
  p .icon {
    vertical-align: -0.2em;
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
