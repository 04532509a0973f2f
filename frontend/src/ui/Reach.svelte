<!-- Says when links to this site will not work everywhere, and what would make them. -->
<script lang="ts">
  import type { Addresses } from "../api/types";

  interface Props {
    site: Addresses;
    /** It begins the sentence, such as "This link works". */
    subject: string;
    /** Whether the remedy is unfolded. */
    open?: boolean;
  }
  let { site, subject, open = false }: Props = $props();
</script>

{#if site.reach === "computer"}
  <div class="notice" role="status">
    <span class="icon alert"></span>
    <strong>{subject} only on this computer.</strong>
    <details {open}>
      <summary>How to let others connect</summary>
      {#if site.obstacle === "loopback"}
        Stop Motet with Ctrl+C in its terminal. Nothing will be lost. Then start it again with
        <code>motet serve --host 0.0.0.0</code>, or else <code>make run ARGS="--host 0.0.0.0"</code>
      {:else if site.obstacle === "setting"}
        Set <code>MOTET_URL</code> to an address that they can open, and start Motet again.
      {:else}
        Motet knows of no address that others can open. Connect this computer to a network, or set
        <code>MOTET_URL</code> to its address there.
      {/if}
    </details>
  </div>
{:else if site.reach === "network"}
  <p class="soft local">
    <span class="icon info"></span>{subject} only on this network, not from home or on mobile data.
  </p>
{/if}

<style>
  code {
    display: inline-block;
  }
  summary {
    padding-block: var(--s1);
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
