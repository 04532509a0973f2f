<!-- What was handed in, exactly as it was. -->
<script lang="ts">
  import { answer } from "../../api/answer.svelte";
  import { api } from "../../api/client";
  import Answered from "../../ui/Answered.svelte";
  import { type Copy, type Item, within } from "./types";

  let { assignment, handIn, items }: { assignment: string; handIn: string; items: Item[] } =
    $props();
  const copy = answer<Copy>()(
    () => within(assignment, { hand_in_id: handIn }),
    (call) => api.GET("/api/assignments/{assignment_id}/hand-ins/{hand_in_id}", call),
  );
</script>

<Answered answer={copy}>
  {#snippet children({ answers })}
    {#each answers as { item, known, new: fresh } (item)}
      <div>
        <h3>{items.find(({ id }) => id === item)?.name}</h3>
        <p class={{ soft: !known && !fresh }}>{`${known}\n${fresh}`.trim() || "No answer"}</p>
      </div>
    {/each}
  {/snippet}
</Answered>

<style>
  p {
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }
</style>
