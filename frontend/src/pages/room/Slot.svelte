<!-- One kind's place in the mix: which song fills it, and which bars. -->
<script lang="ts">
  import type { FragmentCards, Kind, Source } from "../../api/types";
  import { KINDS } from "../../kinds";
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
  const [first, last] = $derived(source?.bars ?? [1, length]);

  /** Moving one end past the other takes the whole range along. */
  function setBar(end: "first" | "last", input: HTMLInputElement) {
    const bar = Math.min(length, Math.max(1, Math.round(input.valueAsNumber)));
    input.value = String(end === "first" ? first : last); // until the edit shows, or is refused
    if (!source || Number.isNaN(bar)) return;
    const bars: [number, number] =
      end === "first"
        ? [bar, bar > last ? Math.min(length, bar + last - first) : last]
        : [bar < first ? Math.max(1, bar - last + first) : first, bar];
    input.value = String(bar);
    onplace({ song: source.song, bars });
  }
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
    <span class="bars soft">
      Bars
      {#each [["first", first], ["last", last]] as const as [end, value] (end)}
        {#if end === "last"}–{/if}
        <input
          type="number"
          inputmode="numeric"
          aria-label="{KINDS[kind].name}: {end} bar"
          min="1"
          max={length}
          disabled={!song}
          {value}
          onchange={({ currentTarget }) => setBar(end, currentTarget)}
        />
      {/each}
    </span>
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
    gap: 2px;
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
  p,
  .bars {
    font-size: var(--small);
    line-height: 1.3;
  }
  .bars {
    display: flex;
    align-items: center;
    gap: var(--s1);
    margin-top: 2px;
    white-space: nowrap;
  }
  input {
    width: 2.4rem;
    min-height: 1.7rem;
    padding: 0;
    border-color: var(--kind-edge);
    border-radius: 0.45rem;
    text-align: center;
    appearance: textfield;
  }
  input::-webkit-inner-spin-button {
    display: none;
  }
</style>
