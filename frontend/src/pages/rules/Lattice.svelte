<!-- The lattice as a map: move to a finer or a coarser rule, or put two together. -->
<script lang="ts">
  import { answer } from "../../api/answer.svelte";
  import { api } from "../../api/client";
  import type { Neighbours, RuleNode } from "../../api/types";
  import Answered from "../../ui/Answered.svelte";
  import Combine from "./Combine.svelte";
  import Diagram from "./Diagram.svelte";
  import type { Explorer } from "./explorer.svelte";
  import Rule from "./Rule.svelte";
  import RulePicker from "./RulePicker.svelte";

  let { explorer }: { explorer: Explorer } = $props();
  const ref = $derived(explorer.ref);
  let every = $state(false);

  const partitions = answer<RuleNode[]>()(
    () => ({ ref }),
    (path) => api.GET("/api/styles/{ref}/partitions", { params: { path } }),
  );
  const nodes = $derived((partitions.value ?? []).filter(({ readable }) => readable || every));
  // Figured bass has plenty above and below it, so it is a good place to set out from.
  const start = $derived(nodes.findLast(({ id }) => id.endsWith(".figured-bass")) ?? nodes[0]);
  const rule = $derived(explorer.get("rule") ?? start?.id);
  const around = answer<Neighbours>()(
    () => (rule ? { path: { ref, rule }, query: { every } } : undefined),
    (params) => api.GET("/api/styles/{ref}/rules/{rule}/neighbours", { params }),
  );
</script>

<section class="card stack" aria-label="The map">
  <header class="row spread">
    <p class="soft">
      A finer rule tells more chords apart. A coarser one forgets something, such as the octave.
    </p>
    <div class="row">
      <label><input type="checkbox" bind:checked={every} /> Hard-to-read rules too</label>
      <RulePicker label="Go to a rule" {nodes} onchoose={(id) => explorer.open(id)} />
    </div>
  </header>
  {#if !partitions.value}<Answered answer={partitions} />{/if}
  <Answered answer={around}>
    {#snippet children({ node, finer, coarser, other_names })}
      <Diagram
        above={{ name: "Finer", nodes: finer }}
        middle={[node]}
        below={{ name: "Coarser", nodes: coarser }}
        raw={explorer.raw}
        current={node.id}
        onchoose={(id) => explorer.open(id)}
      />
      {#if other_names.length}
        <small class="soft">
          The same rule by other routes: {other_names.map((each) => each.notation).join("; ")}
        </small>
      {/if}
    {/snippet}
  </Answered>
</section>

{#if rule}
  <Combine {explorer} {rule} {nodes} />
  <Rule {explorer} {rule} />
{/if}

<style>
  label {
    margin-right: var(--s2);
    font-size: var(--small);
  }
</style>
