<!-- A login card to pass on, with an address that works for others, and how far it carries. -->
<script lang="ts">
  import { answer } from "../../api/answer.svelte";
  import { api } from "../../api/client";
  import type { Addresses } from "../../api/types";
  import Reach from "../../ui/Reach.svelte";
  import Card from "./Card.svelte";
  import type { LoginCard } from "./types";

  let { card, title }: { card: LoginCard; title: string } = $props();
  const site = answer<Addresses>()(
    () => ({ path: "/" }),
    (query) => api.GET("/api/addresses", { params: { query } }),
  );
</script>

<Card {card} {title} origin={site.value?.addresses[0]?.origin ?? location.origin} />
{#if site.value}<Reach site={site.value} subject="That address works" />{/if}
