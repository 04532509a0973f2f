<!-- Says when links to this site will not work everywhere, and what would make them. -->
<script lang="ts">
  import type { Addresses } from "../api/types";

  /** `subject` begins the sentence, such as "This link works". */
  let { site, subject }: { site: Addresses; subject: string } = $props();
</script>

{#if site.reach === "computer"}
  <p class="notice" role="status">
    <span class="icon alert"></span>
    <strong>{subject} only on this computer.</strong>
    {#if site.obstacle === "loopback"}
      To let others connect, stop Motet with Ctrl+C in its terminal, and start it again with
      <code>motet serve --host 0.0.0.0</code> (or <code>make run ARGS="--host 0.0.0.0"</code>).
      Nothing will be lost.
    {:else if site.obstacle === "setting"}
      To let others connect, set <code>MOTET_URL</code> to an address that they can open, and start Motet
      again.
    {:else}
      Motet knows of no address that others can open. Connect this computer to a network, or set
      <code>MOTET_URL</code> to its address there.
    {/if}
  </p>
{:else if site.reach === "network"}
  <p class="soft local">
    <span class="icon info"></span>{subject} only on this network, not from home or on mobile data.
  </p>
{/if}

<style>
  code {
    white-space: nowrap;
  }
  .local {
    display: flex;
    gap: var(--s2);
    font-size: var(--small);
  }
  .local .icon {
    margin-top: 0.17em;
  }
  .alert {
    color: var(--danger);
    vertical-align: -0.2em;
  }
</style>
