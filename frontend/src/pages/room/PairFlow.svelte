<script lang="ts">
  import { answer } from "../../api/answer.svelte";
  import { api } from "../../api/client";
  import type { Flow } from "../../api/types";
  import Answered from "../../ui/Answered.svelte";
  import FlowMeter from "../../views/FlowMeter.svelte";
  import { getStudio } from "./studio.svelte";
  import type { Track } from "./types";

  let { tracks }: { tracks: Track[] } = $props();

  const studio = getStudio();
  let chosen = $state<string[]>([]);

  const names = $derived(tracks.map(({ name }) => name));
  const a = $derived(names.find((name) => name === chosen[0]) ?? names[0] ?? "");
  const backing = $derived(tracks.find(({ name, role }) => name !== a && role !== "lead"));
  const others = $derived(names.filter((name) => name !== a));
  const b = $derived(others.find((name) => name === chosen[1]) ?? backing?.name ?? others[0] ?? "");
  const flow = answer<Flow>()(
    () => ({ a, b, seq: studio.state.mixSeq }),
    ({ a, b }) =>
      api.GET("/api/rooms/{room_id}/flow", { params: { ...studio.path.params, query: { a, b } } }),
  );
</script>

<section aria-label="Flow between two parts">
  <p class="row">
    Flow between
    <select aria-label="One part" bind:value={() => a, (name) => (chosen = [name, b])}>
      {#each names as name (name)}<option>{name}</option>{/each}
    </select>
    and
    <select aria-label="The other part" bind:value={() => b, (name) => (chosen = [a, name])}>
      {#each others as name (name)}<option>{name}</option>{/each}
    </select>
  </p>
  <div>
    <Answered answer={flow}>
      {#snippet children(found)}
        <FlowMeter
          flow={found}
          firstBar={studio.state.mix?.song.bars[0]?.number ?? 1}
          sides={[a, b]}
        />
      {/snippet}
    </Answered>
  </div>
</section>

<style>
  section {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: var(--s2) var(--s4);
    padding-top: var(--s3);
    border-top: 1px solid var(--line);
  }
  div {
    flex: 1 1 26rem;
  }
  div :global(.empty) {
    min-height: 3.25rem;
  }
</style>
