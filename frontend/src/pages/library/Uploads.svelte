<!-- Files that are being read, and those that could not be. -->
<script lang="ts">
  import type { Library } from "../../api/library.svelte";

  let { library }: { library: Library } = $props();
</script>

{#each library.uploads as upload (upload)}
  <div class={["notice", { error: upload.problem }]} role={upload.problem ? "alert" : "status"}>
    <span class="icon {upload.problem ? 'alert' : 'spinner'}"></span>
    <p><strong>{upload.name}</strong> {upload.problem ?? "Reading…"}</p>
    <button
      class="button quiet round"
      aria-label="{upload.problem ? 'Dismiss' : 'Cancel'} {upload.name}"
      onclick={() => library.dismiss(upload)}
    >
      <span class="icon x"></span>
    </button>
  </div>
{/each}

<style>
  .notice {
    display: flex;
    align-items: center;
    gap: var(--s3);
    padding-block: var(--s2);
    padding-right: var(--s2);
  }
  p {
    flex: 1;
    min-width: 0;
  }
  strong {
    display: block;
  }
</style>
