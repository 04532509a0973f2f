<script lang="ts">
  import type { Credits } from "../types";

  let { credits }: { credits: Credits } = $props();
</script>

<dl>
  {#each credits.people as { name, words }, i (i)}
    <dt>{name}</dt>
    <dd>{words}</dd>
  {/each}
  {#each credits.songs as { name, words }, i (i)}
    <dt><cite>{name}</cite></dt>
    <dd>gave the {words}</dd>
  {/each}
</dl>

<style>
  dl {
    display: grid;
    grid-template-columns: fit-content(45%) 1fr;
    gap: var(--s2) var(--s4);
    font-size: 0.93rem;
  }
  dt {
    font-weight: 600;
  }
  dd {
    color: var(--soft);
  }
</style>
