<script lang="ts">
  import type { Excerpt as Shape } from "../../api/types";
  import Excerpt from "../../views/Excerpt.svelte";

  let { items }: { items: Shape[] } = $props();
  const shown = $state<(Excerpt | null)[]>([]);

  export function playFirst() {
    shown[0]?.play();
  }
</script>

<div>
  {#each items as excerpt, i (`${i} ${excerpt.title} ${excerpt.caption}`)}<Excerpt
      bind:this={shown[i]}
      {excerpt}
    />{/each}
</div>

<style>
  div {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(clamp(45%, 24rem, 100%), 1fr));
    gap: var(--s3);
  }
</style>
