<!-- The address and QR code for a class, or how to get one. -->
<script lang="ts">
  import type { Addresses } from "../../api/types";
  import Reach from "../../ui/Reach.svelte";
  import { typed } from "../classes/office.svelte";

  let { site }: { site: Addresses } = $props();
  let chosen = $state(0);
  const address = $derived(site.addresses[chosen % site.addresses.length]);
</script>

<section class="card" aria-label="How a class connects">
  {#if site.reach === "computer" || !address}
    <div class="stack">
      <h2>Let a class connect</h2>
      <Reach {site} subject="Motet opens" open />
      <p class="soft">The address and a QR code for your class will then appear here.</p>
    </div>
  {:else}
    <div class="words">
      <p class="eyebrow">A class joins at</p>
      <p class="address">{typed(address.link)}</p>
      <p>There they type the code of one of your <a href="/classes/">classes</a>.</p>
      <Reach {site} subject="This address works" />
      {#if site.addresses.length > 1}
        <button class="button small" onclick={() => chosen++}>Try another address</button>
      {/if}
    </div>
    <img src={address.qr} alt="QR code for {address.link}" />
  {/if}
</section>

<style>
  section {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    justify-content: center;
    gap: var(--s4);
  }
  section > div {
    flex: 1 1 18rem;
    min-width: 0;
  }
  .words {
    display: grid;
    justify-items: start;
    gap: var(--s2);
  }
  .address {
    font-size: clamp(1.5rem, 3.2vw, 2.3rem);
    font-weight: 700;
    line-height: 1.15;
    overflow-wrap: anywhere;
  }
  img {
    width: 11.5rem;
    border-radius: var(--radius-small);
  }
</style>
