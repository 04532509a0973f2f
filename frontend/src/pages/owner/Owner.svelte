<!-- The owner's page. The address's # names the open tab. -->
<script lang="ts">
  import { api, ApiError, data, pause } from "../../api/client";
  import type { Addresses } from "../../api/types";
  import Tabs from "../../ui/Tabs.svelte";
  import Glance from "./Glance.svelte";
  import "./icons.css";
  import Invitations from "./Invitations.svelte";
  import People from "./People.svelte";
  import Storage from "./Storage.svelte";
  import type { Overview } from "./types";
  import Warnings from "./Warnings.svelte";
  import WayIn from "./WayIn.svelte";
  import Workers from "./Workers.svelte";

  let { you, site, initial }: { you: number; site: Addresses; initial: Overview } = $props();

  const EVERY = 2000; // milliseconds
  const tabs = {
    people: "People",
    invitations: "Invitations",
    storage: "Storage",
    workers: "Workers",
  };
  type Tab = keyof typeof tabs;

  let overview = $derived(initial);
  let stale = $state(false);
  let hash = $state(location.hash.slice(1));
  const tab = $derived(Object.hasOwn(tabs, hash) ? (hash as Tab) : "people");

  function show(next: Tab) {
    history.replaceState(null, "", `#${(hash = next)}`);
  }

  async function follow() {
    for (;;) {
      await pause(EVERY);
      if (document.hidden) continue;
      // The client waits out an outage, and meanwhile these figures must not pass for fresh.
      const late = setTimeout(() => (stale = true), 2 * EVERY);
      try {
        [overview, stale] = [await data<Overview>(api.GET("/api/owner")), false];
      } catch (error) {
        if (error instanceof ApiError && [401, 403].includes(error.status))
          return location.reload();
        stale = true;
      } finally {
        clearTimeout(late);
      }
    }
  }
  void follow();
</script>

<svelte:window onhashchange={() => (hash = location.hash.slice(1))} />

<div class="page stack">
  <h1>Your site</h1>
  <Warnings {overview} {stale} />
  <div class="top">
    <WayIn {site} />
    <Glance {overview} />
  </div>
  <Tabs label="Your site" {tabs} bind:value={() => tab, show}>
    {#if tab === "people"}
      <People {you} counts={overview.people} />
    {:else if tab === "invitations"}
      <Invitations />
    {:else if tab === "storage"}
      <Storage {you} {overview} />
    {:else}
      <Workers {overview} />
    {/if}
  </Tabs>
</div>

<style>
  .top {
    display: grid;
    grid-template-columns: minmax(0, 2fr) minmax(0, 1fr);
    gap: var(--s3);

    @media (width < 60rem) {
      grid-template-columns: minmax(0, 1fr);
    }
  }
</style>
