<script lang="ts">
  let { what, added, onadd }: { what: string; added: boolean; onadd: () => void } = $props();
</script>

<!-- It stays focusable once it is spent, so that a keyboard keeps its place in the list. -->
<button
  class={["button", { "quiet soft": added }]}
  aria-label="{added ? 'Added' : 'Add'} {what}"
  aria-disabled={added}
  onclick={() => added || onadd()}
>
  <span class="icon {added ? 'check' : 'plus'}"></span>{added ? "Added" : "Add"}
</button>
