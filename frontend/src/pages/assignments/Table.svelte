<!-- Pupils down the side, in a card that scrolls sideways if it must. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  let { label, children }: { label: string; children: Snippet } = $props();
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (it must be possible to scroll it by keyboard) -->
<div class="card" role="region" aria-label={label} tabindex="0">
  <table>{@render children()}</table>
</div>

<style>
  .card {
    padding: 0;
    overflow-x: auto;
  }
  table :global {
    th,
    td {
      padding: var(--s2) var(--s4);
      text-align: left;
    }
    th:first-child {
      position: sticky;
      left: 0;
      background: var(--card);
      font-weight: 600;
    }
    thead th {
      min-width: 9rem;
      padding-top: var(--s4);
      border: 0;
      font-weight: 600;
      vertical-align: top;
    }
    small {
      display: block;
      color: var(--soft);
      font-weight: 400;
    }
  }
</style>
