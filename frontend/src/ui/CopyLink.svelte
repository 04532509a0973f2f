<!-- A link on this site, to copy and send to others or for them to scan. -->
<script lang="ts">
  import { answer } from "../api/answer.svelte";
  import { api } from "../api/client";
  import type { Addresses } from "../api/types";
  import Reach from "./Reach.svelte";

  let { path, label, qr = false }: { path: string; label: string; qr?: boolean } = $props();
  let field: HTMLInputElement;
  let copied = $state<string>();
  let chosen = $state(0);

  const found = answer<Addresses>()(
    () => ({ path }),
    (query) => api.GET("/api/addresses", { params: { query } }),
  );
  const site = $derived(found.question?.path === path ? found.value : undefined);
  const address = $derived(site?.addresses[chosen % site.addresses.length]);
  const link = $derived(address?.link ?? location.origin + path);

  function copy() {
    field.select();
    // The newer clipboard API is missing over plain HTTP.
    if (document.execCommand("copy")) copied = link;
  }
</script>

<div class="link">
  <input bind:this={field} readonly aria-label={label} value={link} />
  <!-- Until the server answers, the link may be one that works only here. -->
  <button class="button primary" disabled={!site && !found.problem} onclick={copy}>
    <span class="icon {copied === link ? 'check' : 'copy'}"></span>
    {copied === link ? "Copied" : "Copy"}
  </button>
</div>
{#if site && address}
  {#if qr && site.reach !== "computer"}<img src={address.qr} alt="{label} as a QR code" />{/if}
  <Reach {site} subject="This link works" />
  {#if site.addresses.length > 1}
    <button class="button small quiet" onclick={() => chosen++}>Try another address</button>
  {/if}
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
</style>
