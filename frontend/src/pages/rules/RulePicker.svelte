<!-- Every rule about single chords, grouped by its voices. -->
<script lang="ts">
  import type { RuleNode } from "../../api/types";

  interface Props {
    label: string;
    nodes: RuleNode[];
    value?: string;
    onchoose: (id: string) => void;
  }
  let { label, nodes, value = "", onchoose }: Props = $props();
  const groups = $derived(
    [...new Set(nodes.map(({ voices }) => voices))].sort((a, b) => b.length - a.length),
  );
</script>

<select aria-label={label} {value} onchange={({ currentTarget }) => onchoose(currentTarget.value)}>
  <option value="" disabled>{label}…</option>
  {#each groups as group (group)}
    <optgroup label={group}>
      {#each nodes.filter(({ voices }) => voices === group) as { id, title } (id)}
        <option value={id}>{title}</option>
      {/each}
    </optgroup>
  {/each}
</select>

<style>
  select {
    width: min(100%, 20rem);
  }
</style>
