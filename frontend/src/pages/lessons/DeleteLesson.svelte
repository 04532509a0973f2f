<script lang="ts">
  import { api } from "../../api/client";
  import Confirm from "../../ui/Confirm.svelte";
  import { type Card, lessonPath } from "./types";

  let { card, ondeleted }: { card: Card; ondeleted: () => Promise<unknown> } = $props();
  let asking = $state(false);
</script>

<button
  class="button quiet round"
  aria-label="Delete {card.title}"
  title="Delete"
  onclick={() => (asking = true)}
>
  <span class="icon trash"></span>
</button>
{#if asking}
  <Confirm
    title="Delete “{card.title}”?"
    consequence="All the answers to it go too. Work that has been handed in stays."
    verb="Delete"
    action={() => api.DELETE("/api/lessons/{ref}", lessonPath(card.ref)).then(ondeleted)}
    onclose={() => (asking = false)}
  />
{/if}
