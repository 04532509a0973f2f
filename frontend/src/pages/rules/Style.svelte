<!-- One style: its rules in order, the map of all rules, and how it differs from another. -->
<script lang="ts">
  import type { Knobs, Style } from "../../api/types";
  import { player } from "../../sound/player.svelte";
  import Choices from "../../ui/Choices.svelte";
  import ShareLink from "../../ui/ShareLink.svelte";
  import Title from "../../ui/Title.svelte";
  import { count } from "../../words";
  import ChoosePieces from "./ChoosePieces.svelte";
  import Compare from "./Compare.svelte";
  import { Explorer } from "./explorer.svelte";
  import Lattice from "./Lattice.svelte";
  import Learning from "./Learning.svelte";
  import Trace from "./Trace.svelte";

  let { initial, knobs, stops }: { initial: Style; knobs: Knobs; stops: number[] } = $props();
  // svelte-ignore state_referenced_locally
  const explorer = new Explorer(initial, knobs, stops);
  const style = $derived(explorer.style);
  const view = $derived(explorer.get("view") ?? "rules");
  let dialog = $state<"add" | "share">();
  player.prepare();
</script>

<svelte:window onpopstate={() => explorer.readAddress()} />

<div class="page stack">
  <header class="row spread">
    <div class="heading">
      <Title
        title={style.title}
        label="Style name"
        rename={style.mine ? (title) => explorer.change({ title }) : undefined}
      />
      {#if style.contents}
        {const { pieces, chords, voices } = $derived(style.contents)}
        <p class="soft">
          {count(pieces, "piece")} · {count(chords, voices.length > 1 ? "chord" : "note")} ·
          {voices.join(", ")}
        </p>
      {/if}
    </div>
    <div class="row">
      {#if style.contents}
        <Choices
          label="View"
          options={{ rules: "Rules", map: "Map", compare: "Compare" }}
          bind:value={() => view, (view) => explorer.go({ view })}
        />
      {/if}
      {#if style.mine}
        <button class="button" onclick={() => (dialog = "add")}>
          <span class="icon plus"></span>Add pieces
        </button>
        <button class="button" onclick={() => (dialog = "share")}>
          <span class="icon share"></span>Share
        </button>
      {/if}
    </div>
  </header>

  <Learning {explorer} />
  {#if style.contents}
    {const View = $derived(view === "map" ? Lattice : view === "compare" ? Compare : Trace)}
    <View {explorer} />
  {/if}
</div>

{#if dialog === "add"}
  <ChoosePieces {style} method={style.method} onclose={() => (dialog = undefined)} />
{:else if dialog === "share"}
  <ShareLink
    thing="Style"
    contents="its rules and passages from its pieces"
    link={style.link}
    share={(shared) => explorer.change({ shared })}
    onclose={() => (dialog = undefined)}
  />
{/if}

<style>
  .page {
    max-width: 86rem;
  }
  .heading {
    --title-size: clamp(1.6rem, 4vw, 2.1rem);
    min-width: 0;
    max-width: 100%;
  }
</style>
