<!-- Who is touching something, in its top corner. -->
<script lang="ts">
  import Avatar from "../../../ui/Avatar.svelte";

  let { people }: { people: { id: number; name: string }[] } = $props();
</script>

{#if people.length}
  <span>
    {#each people.slice(0, 4) as { id, name } (id)}<Avatar {id} name="{name} is here" />{/each}
  </span>
{/if}

<style>
  span {
    position: absolute;
    top: -0.6rem;
    right: -0.3rem;
    display: flex;
    scale: 0.72;
    transform-origin: top right;
    pointer-events: none;
  }
  span > :global(* + *) {
    margin-left: -0.5rem;
  }
</style>
