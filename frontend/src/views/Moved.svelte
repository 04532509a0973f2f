<!-- How far a change moved the flow score, if it did. -->
<script lang="ts">
  import { signed } from "../words";

  let { by }: { by?: number | null } = $props();
</script>

{#if by && Math.abs(by) >= 0.005}
  <span class={{ up: by > 0 }} title="How far this change moved the flow score">
    {by > 0 ? "▲ +" : "▼ "}{signed(by)}
  </span>
{/if}

<style>
  span {
    color: var(--soft);
    font-size: var(--small);
    font-weight: 600;
    letter-spacing: 0;
    white-space: nowrap;
  }
  .up {
    color: var(--good);
  }
</style>
