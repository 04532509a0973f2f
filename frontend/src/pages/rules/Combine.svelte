<!-- The join and the meet of the open rule and another. -->
<script lang="ts">
  import { answer } from "../../api/answer.svelte";
  import { api } from "../../api/client";
  import type { Combination, RuleNode } from "../../api/types";
  import Answered from "../../ui/Answered.svelte";
  import Diagram from "./Diagram.svelte";
  import type { Explorer } from "./explorer.svelte";
  import RulePicker from "./RulePicker.svelte";

  let { explorer, rule, nodes }: { explorer: Explorer; rule: string; nodes: RuleNode[] } = $props();
  const other = $derived(explorer.get("with"));
  const combination = answer<Combination>()(
    () => (other ? { ref: explorer.ref, rule, second: other } : undefined),
    (path) => api.GET("/api/styles/{ref}/rules/{rule}/with/{second}", { params: { path } }),
  );
</script>

<section class="card stack" aria-label="Join and meet">
  <header class="row spread">
    <div>
      <h2>Put two rules together</h2>
      <p class="soft">Their join knows all that either knows. Their meet is what they share.</p>
    </div>
    <RulePicker
      label="Combine it with"
      {nodes}
      value={other}
      onchoose={(id) => explorer.go({ with: id })}
    />
  </header>
  {#if other}
    <Answered answer={combination}>
      {#snippet children({ a, b, join, meet, sentence })}
        <Diagram
          above={{ name: "Join", nodes: [join] }}
          middle={[a, b]}
          below={{ name: "Meet", nodes: [meet] }}
          raw={explorer.raw}
          onchoose={(id) => explorer.open(id, { with: null })}
        />
        <p>{sentence}</p>
      {/snippet}
    </Answered>
  {/if}
</section>
