<!-- The context of a sequence rule, drawn as "given this → next comes", and the choice of others. -->
<script lang="ts">
  import type { RuleHistogram } from "../../api/types";
  import { share } from "../../words";

  interface Props {
    found: RuleHistogram;
    raw: boolean;
    onchoose: (context: string) => void;
  }
  let { found, raw, onchoose }: Props = $props();
  const { context, contexts } = $derived(found);
  const parts = $derived(context ? (raw ? [context.raw] : context.parts) : ["anything"]);
</script>

<div class="given row spread">
  <p class="row">
    <span class="soft">Given</span>
    {#each parts as part, i (i)}<b>{part}</b>{/each}
    <span class="icon arrow"></span>
    <span class="soft">next comes</span>
    <b class="next" aria-hidden="true">?</b>
  </p>
  <select
    aria-label="Given"
    value={context?.key ?? "all"}
    onchange={({ currentTarget }) => onchoose(currentTarget.value)}
  >
    <option value="all">Anything</option>
    {#each contexts as { label, share: part } (label.key)}
      <option value={label.key}>{raw ? label.raw : label.text} ({share(part)})</option>
    {/each}
  </select>
</div>

<style>
  .given {
    padding: var(--s2) var(--s2) var(--s2) var(--s4);
    border-radius: var(--radius);
    background: var(--well);
  }
  b {
    --chip: var(--bass);
    padding: var(--s1) var(--s3);
    border: 1.5px solid var(--chip);
    border-radius: var(--radius-small);
    background: color-mix(in oklab, var(--chip) 12%, var(--card));
  }
  .next {
    --chip: var(--melody);
    border-style: dashed;
  }
  select {
    max-width: min(100%, 18rem);
  }
</style>
