<script lang="ts">
  let { url }: { url: string } = $props();
</script>

<div class="row">
  {#each ["xlsx", "csv"] as format (format)}
    <a class="button" href="{url}?format={format}" download>
      <span class="icon download"></span>Export {format.toUpperCase()}
    </a>
  {/each}
</div>
