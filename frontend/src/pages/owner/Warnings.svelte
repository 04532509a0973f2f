<!-- What the owner must put right, whichever tab is open. -->
<script lang="ts">
  import type { Overview } from "./types";
  import { bytes, QUEUES } from "./wording";

  let { overview, stale }: { overview: Overview; stale: boolean } = $props();
</script>

{#if stale}
  <p class="notice error" role="alert">
    <strong>Motet is not answering.</strong> These figures are old, and will catch up when it does.
  </p>
{/if}
{#each overview.work.queues.filter((queue) => !queue.workers) as { name } (name)}
  <p class="notice error" role="alert">
    <strong>The {name} queue has no worker.</strong>
    {QUEUES[name]?.stopped} Nothing is lost.
    {#if overview.scaled}
      Start one with <code>motet worker --queue {name}</code>.
    {:else}
      Workers take a few seconds to start. If this stays, start Motet again.
    {/if}
  </p>
{/each}
{#if overview.disk?.low}
  <p class="notice error" role="alert">
    <strong>The disk is nearly full.</strong>
    Only {bytes(overview.disk.free)} is free. Once it fills, nobody can save their work, and before that
    there may be no room for a backup.
  </p>
{/if}

<style>
  code {
    white-space: nowrap;
  }
</style>
