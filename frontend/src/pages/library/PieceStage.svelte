<!-- The song, or the fragment of it that is chosen, to hear, see and take away. -->
<script lang="ts">
  import { answer } from "../../api/answer.svelte";
  import { api, data } from "../../api/client";
  import type { Kind, Page, PageQuery, Piece, Playable } from "../../api/types";
  import Answered from "../../ui/Answered.svelte";
  import { attempt } from "../../ui/toasts.svelte";
  import Stage from "../../views/Stage.svelte";
  import { isKind, kindsIn, NODES } from "./lattice";
  import Outline from "./Outline.svelte";
  import { engravePiece, fragmentOf, openWith, piecePath } from "./pieces";
  import SaveFragment from "./SaveFragment.svelte";
  import type { Bars, Below, Node, Passage } from "./types";

  interface Props {
    piece: Piece;
    below: Below;
    node: Node;
    glimpses: Passage["glimpses"];
    bars: Bars;
  }
  let { piece, below, node, glimpses, bars = $bindable() }: Props = $props();
  let keeping = $state<Kind>();

  // What a fragment that has no notes of its own is played on.
  const STAND_INS: Partial<Record<Node, string>> = {
    contour: "It says up or down, but not how far, so Motet has chosen the steps.",
    rhythm: "It has no pitches, so it is tapped out.",
    texture: "Here it plays its own chords.",
    dynamics: "It has no pitches, so it is played on the home chord.",
    form: "Each letter has a little tune of its own here.",
  };

  const heard = answer<Playable>()(
    () => ({ id: piece.id, song: piece.song, node, bars: node === "song" ? undefined : bars }),
    ({ id, node, bars }) =>
      bars ? fragmentOf(id, node, bars) : api.GET("/api/library/{piece_id}/notes", piecePath(id)),
  );
  const whole = $derived(!heard.question?.bars);
  const everyBar = $derived(bars[0] <= 1 && bars[1] === piece.facts.bars);

  function engrave(page: PageQuery) {
    const { id, node: kind, bars } = heard.question ?? { id: piece.id, node };
    if (!bars) return engravePiece(id, page);
    const query = { ...page, start: bars[0], end: bars[1] };
    const params = { path: { piece_id: id, kind }, query };
    return data<Page>(api.GET("/api/library/{piece_id}/fragments/{kind}/notation", { params }));
  }

  function save(kind: Kind, name: string) {
    return data(api.POST("/api/fragments", { body: { song: piece.song, kind, bars, name } }));
  }
</script>

<section class="card stack" aria-label="Now showing">
  <header class="row spread">
    <div>
      <h2>{NODES[node].name}{node === "song" ? "" : " alone"}</h2>
      <p class="soft">
        {#if node === "song"}Drag along the bar numbers to choose which bars are taken apart.
        {:else}{NODES[node].meaning}. {STAND_INS[node]}{/if}
      </p>
    </div>
    {#if node !== "song"}
      <div class="row">
        {#if isKind(node)}
          <button class="button" onclick={() => (keeping = node)}>
            <span class="icon bookmark"></span>Save this fragment
          </button>
        {/if}
        <button
          class="button"
          onclick={() => attempt(() => openWith(piece, kindsIn(node, below), bars))}
        >
          Start a room with it<span class="icon right"></span>
        </button>
      </div>
    {/if}
  </header>
  <Outline {node} {glimpses} />
  <Answered answer={heard}>
    {#snippet children(song)}
      {#key whole}
        <Stage
          {song}
          {engrave}
          loop={!whole}
          rollHeight={220}
          selected={whole && !everyBar ? bars : undefined}
          onselect={whole ? (range) => (bars = range ?? piece.facts.opening) : undefined}
        />
      {/key}
    {/snippet}
  </Answered>
</section>

{#if keeping}
  {const kind = $derived(keeping)}
  <SaveFragment
    {kind}
    title={piece.title}
    save={(name) => save(kind, name)}
    onclose={() => (keeping = undefined)}
  />
{/if}

<style>
  header p {
    font-size: 0.93rem;
  }
</style>
