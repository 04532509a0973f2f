<!-- How far something has got, as a shape as well as a colour. -->
<script lang="ts" module>
  export const STATES = { new: "Not started", started: "Started", stuck: "Stuck", done: "Done" };
</script>

<script lang="ts">
  import type { State } from "./types";

  const ICONS = { new: "", started: "pencil", stuck: "alert", done: "check" };
  let { state, of = "" }: { state: State; of?: string } = $props();
  const label = $derived(of ? `${of}: ${STATES[state]}` : STATES[state]);
</script>

<span class="mark {state}" role="img" aria-label={label} title={label}>
  {#if ICONS[state]}<span class="icon {ICONS[state]}"></span>{/if}
</span>

<style>
  .mark {
    display: inline-grid;
    flex: none;
    place-content: center;
    width: 1.45rem;
    height: 1.45rem;
    border-radius: 50%;
    background: var(--tone);
    color: var(--card);
    font-size: 0.8rem;
    vertical-align: middle;
  }
  .new {
    border: 1.5px dashed var(--line-strong);
  }
  .started {
    --tone: var(--bass);
  }
  .stuck {
    --tone: var(--danger);
    border-radius: 0.35rem;
  }
  .done {
    --tone: var(--good);
  }
</style>
