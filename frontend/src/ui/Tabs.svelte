<!-- Tabs over one panel. The arrow keys move among them. -->
<script lang="ts" generics="Value extends string">
  import type { Snippet } from "svelte";

  interface Props {
    label: string;
    tabs: Record<Value, string>;
    value: Value;
    children: Snippet;
  }
  let { label, tabs, value = $bindable(), children }: Props = $props();
  const id = $props.id();

  const values = $derived(Object.keys(tabs) as Value[]);

  function step(event: KeyboardEvent) {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!by) return;
    value = values.at((values.indexOf(value) + by) % values.length) ?? value;
    document.getElementById(`${id}-${value}`)?.focus();
  }
</script>

<div class="tabbed">
  <div role="tablist" aria-label={label}>
    {#each values as each (each)}
      <button
        id="{id}-{each}"
        role="tab"
        aria-selected={each === value}
        aria-controls={id}
        tabindex={each === value ? 0 : -1}
        onclick={() => (value = each)}
        onkeydown={step}
      >
        {tabs[each]}
      </button>
    {/each}
  </div>
  <div {id} role="tabpanel" aria-labelledby="{id}-{value}">{@render children()}</div>
</div>

<style>
  .tabbed {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--s3);
  }
  [role="tablist"] {
    display: flex;
    overflow-x: auto;
    box-shadow: inset 0 -1px var(--line);
  }
  button {
    min-height: 2.6rem;
    padding: 0 clamp(var(--s2), 1.6vw, var(--s4));
    border-bottom: 3px solid transparent;
    color: var(--soft);
    font-weight: 600;
    outline-offset: -3px;
  }
  button:hover,
  [aria-selected="true"] {
    color: var(--ink);
  }
  [aria-selected="true"] {
    border-color: var(--ink);
  }
</style>
