<script lang="ts">
  import type { FragmentCards, Kind, Playable } from "../../../api/types";
  import { KINDS } from "../../../kinds";
  import Glimpse from "../../../views/Glimpse.svelte";
  import KindLabel from "../../../views/KindLabel.svelte";
  import Listen from "../../../views/Listen.svelte";

  interface Props {
    kind: Kind;
    card: FragmentCards;
    placed: boolean;
    disabled: boolean;
    load: () => Promise<Playable>;
    onpick: () => void;
    ondrag: (active: boolean) => void;
  }

  let { kind, card, placed, disabled, load, onpick, ondrag }: Props = $props();

  const glimpse = $derived(card.glimpses[kind]);
  const what = $derived(`the ${kind} of ${card.title}`);
</script>

<div class={["fragment kind", kind, { placed }]}>
  <button
    class="pick"
    draggable="true"
    aria-label="Use {what}"
    aria-pressed={placed}
    {disabled}
    title={KINDS[kind].meaning}
    onclick={onpick}
    ondragstart={(event) => {
      event.dataTransfer?.setData("application/x-motet-fragment", kind);
      ondrag(true);
    }}
    ondragend={() => ondrag(false)}
  >
    <KindLabel {kind} />
    {#if glimpse}<Glimpse {kind} {glimpse} />{/if}
    <small>{placed ? "✓ In use" : disabled ? "Locked" : "Use"}</small>
  </button>
  <Listen quiet what="{what} alone" {load} />
</div>

<style>
  .fragment {
    position: relative;
  }
  .pick {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 3px;
    width: 100%;
    padding: 6px var(--s2) 3px;
    border: 1.5px solid var(--line);
    border-radius: var(--radius-small);
    background: var(--card);
    transition: border-color var(--ease);
  }
  .pick:enabled:hover,
  .placed .pick {
    border-color: var(--kind);
  }
  .placed .pick {
    background: var(--kind-wash);
  }
  small {
    color: var(--soft);
    font-size: 0.75rem;
    font-weight: 600;
    line-height: 1.4rem;
  }
  .placed small {
    color: var(--kind-text);
  }
  .fragment :global(.listen) {
    position: absolute;
    right: 2px;
    bottom: 2px;
    width: 1.7rem;
    min-height: 1.7rem;
    color: var(--soft);
    font-size: 0.75rem;
  }
</style>
