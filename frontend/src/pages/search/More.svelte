<script lang="ts">
  let { shown, total, onclick }: { shown: number; total: number; onclick: () => void } = $props();
</script>

{#if shown < total}
  <p class="row soft">
    <button class="button" {onclick}>Show more</button>
    {shown.toLocaleString("en")} of {total.toLocaleString("en")}
  </p>
{/if}

<style>
  p {
    justify-content: center;
    gap: var(--s3);
    padding-block: var(--s2);
    font-size: var(--small);
  }
  button {
    color: var(--ink);
  }
</style>
