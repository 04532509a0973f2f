<!-- The song's past and its credits. -->
<script lang="ts">
  import { answer } from "../../../api/answer.svelte";
  import { api } from "../../../api/client";
  import Answered from "../../../ui/Answered.svelte";
  import Dialog from "../../../ui/Dialog.svelte";
  import Tabs from "../../../ui/Tabs.svelte";
  import { getStudio } from "../studio.svelte";
  import type { Credits } from "../types";
  import CreditList from "./CreditList.svelte";
  import Timeline from "./Timeline.svelte";

  let { onclose }: { onclose: () => void } = $props();

  const studio = getStudio();
  let tab = $state<"steps" | "credits">("steps");

  const credits = answer<Credits>()(
    () => (tab === "credits" ? { seq: studio.state.seq } : undefined),
    () => api.GET("/api/rooms/{room_id}/credits", studio.path),
  );
</script>

<Dialog title="History and credits" wide {onclose}>
  <Tabs
    label="History and credits"
    tabs={{ steps: "Every step", credits: "Credits" }}
    bind:value={tab}
  >
    {#if tab === "steps"}
      <Timeline {onclose} />
    {:else}
      <Answered answer={credits}>
        {#snippet children(found)}
          <p class="soft">Who did what, and where the music came from. Downloads carry this too.</p>
          <CreditList credits={found} />
        {/snippet}
      </Answered>
    {/if}
  </Tabs>
</Dialog>
