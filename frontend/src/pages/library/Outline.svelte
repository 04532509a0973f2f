<!-- A fragment that a piano roll cannot show, drawn from its first bar to its last. -->
<script lang="ts">
  import type { FragmentCards } from "../../api/types";
  import Glimpse from "../../views/Glimpse.svelte";
  import type { Node } from "./types";

  let { node, glimpses }: { node: Node; glimpses: FragmentCards["glimpses"] } = $props();

  const READING = {
    dynamics: "From the first bar to the last. Wider is louder.",
    form: "Sections with the same letter have the same music.",
  };
</script>

{#if (node === "dynamics" || node === "form") && glimpses[node]}
  <figure class="kind {node}">
    <Glimpse kind={node} glimpse={glimpses[node]} />
    <figcaption class="soft">
      {READING[node]}<span class="unseen">{glimpses[node].words.join(" ")}</span>
    </figcaption>
  </figure>
{/if}

<style>
  figcaption {
    font-size: var(--small);
  }
</style>
