<!-- A link on this site, to copy and send to others or for them to scan. -->
<script lang="ts">
  import { answer } from "../api/answer.svelte";
  import { api } from "../api/client";
  import type { Addresses } from "../api/types";

  let { path, label, qr = false }: { path: string; label: string; qr?: boolean } = $props();
  let field: HTMLInputElement;
  let copied = $state<string>();

  const found = answer<Addresses>()(
    () => ({ path }),
    (query) => api.GET("/api/addresses", { params: { query } }),
  );
  const address = $derived(found.question?.path === path ? found.value?.addresses[0] : undefined);

  function copy() {
    field.select();
    // The newer clipboard API is missing over plain HTTP.
    if (document.execCommand("copy")) copied = path;
  }
</script>

<div class="link">
  <input
    bind:this={field}
    readonly
    aria-label={label}
    value={address?.link ?? location.origin + path}
  />
  <button class="button primary" onclick={copy}>
    <span class="icon {copied === path ? 'check' : 'copy'}"></span>
    {copied === path ? "Copied" : "Copy"}
  </button>
</div>
{#if found.value?.reachable === false}
  <p class="notice">
    This link works only on this computer. For others on your network, start Motet with
    <code>--host 0.0.0.0</code>.
  </p>
{:else if qr && address}
  <img src={address.qr} alt="{label} as a QR code" />
{/if}

<style>
  .link {
    display: flex;
    gap: var(--s2);
  }
  input {
    flex: 1;
  }
  img {
    width: min(13rem, 100%);
    margin-inline: auto;
    border-radius: var(--radius-small);
  }
  code {
    white-space: nowrap;
  }
</style>
