<!-- Uploads that are going on, and the results of those that have ended. -->
<script lang="ts">
  import type { Library } from "../../api/library.svelte";
  import { count } from "../../words";
  import UploadCard from "./UploadCard.svelte";

  let { library }: { library: Library } = $props();
  let all = $state(false);

  const shown = $derived(library.uploads.filter(({ busy }, index) => all || busy || index < 2));
  const earlier = $derived(library.uploads.length - shown.length);
</script>

{#each shown as upload (upload)}
  <UploadCard {upload} onclear={() => library.forget(upload)} />
{/each}
{#if earlier}
  <button class="button quiet small" onclick={() => (all = true)}>
    Show {count(earlier, "earlier upload")}
  </button>
{/if}
