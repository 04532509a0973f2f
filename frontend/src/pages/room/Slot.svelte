<!-- One kind's place in the mix: which song fills it, and which bars. -->
<script lang="ts">
  import type { FragmentCards, Kind, Source } from "../../api/types";
  import { KINDS } from "../../kinds";
  import BarRange from "../../ui/BarRange.svelte";
  import KindLabel from "../../views/KindLabel.svelte";

  interface Props {
    kind: Kind;
    source?: Source;
    song?: FragmentCards;
    /** The card being dragged, when it belongs here. */
    offered?: Source;
    onplace: (source: Source | null) => void;
  }

  let { kind, source, song, offered, onplace }: Props = $props();

  const length = $derived(song?.facts.bars ?? 1);
</script>

<div
  class={["slot kind", kind, { filled: source, wanted: offered }]}
  role="group"
  aria-label="{KINDS[kind].name} slot"
  ondragover={(event) => offered && event.preventDefault()}
  ondrop={(event) => {
    event.preventDefault();
    if (offered) onplace(offered);
  }}
>
  <KindLabel {kind} />
  {#if source}
    <button class="clear" aria-label="Take the {kind} out" onclick={() => onplace(null)}>
      <span class="icon x"></span>
    </button>
    <strong class="clip" title={song?.title}>{song?.title ?? "…"}</strong>
    <BarRange
      label={KINDS[kind].name}
      bars={source.bars ?? [1, length]}
      {length}
      disabled={!song}
      onchange={(bars) => onplace({ song: source.song, bars })}
    />
  {:else}
    <p class="soft">{offered ? "Drop it here" : KINDS[kind].meaning}</p>
  {/if}
</div>

<style>
  .slot {
    position: relative;
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-content: start;
    gap: 3px;
    min-height: 6rem;
    padding: var(--s2) var(--s3);
    border: 1.5px dashed var(--kind-edge);
    border-radius: var(--radius);
    transition: box-shadow var(--ease);
  }
  .filled {
    border-style: solid;
    background: var(--kind-wash);
  }
  .wanted {
    border-color: var(--kind);
    box-shadow: 0 0 0 4px var(--kind-edge);
  }
  .clear {
    position: absolute;
    top: 2px;
    right: 2px;
    display: grid;
    place-items: center;
    width: 2rem;
    height: 2rem;
    border-radius: 50%;
    color: var(--soft);
    font-size: var(--small);
  }
  .clear:hover {
    background: var(--kind-edge);
  }
  p {
    font-size: var(--small);
    line-height: 1.3;
  }
</style>
