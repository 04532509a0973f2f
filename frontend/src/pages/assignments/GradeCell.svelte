<!-- A grade as a teacher sees it. With `staged`, work that has none says how far it has got. -->
<script lang="ts">
  import StandingTags from "./StandingTags.svelte";
  import Tag from "./Tag.svelte";
  import type { Standing } from "./types";

  let { standing, staged = false }: { standing: Standing; staged?: boolean } = $props();
  const { grade, late } = $derived(standing);
</script>

<span class="row">
  {#if grade}
    <b>{grade.points}</b>
    {#if grade.unconfirmed}
      <Tag>Provisional</Tag>
    {:else if grade.passed !== null}
      <Tag tone={grade.passed ? "good" : "danger"}>{grade.passed ? "Passed" : "Not passed"}</Tag>
    {/if}
    {#if grade.penalty || (late && staged)}
      <Tag tone="danger">Late{grade.penalty ? `, −${grade.penalty}` : ""}</Tag>
    {/if}
  {:else if staged}
    <StandingTags {standing} />
  {/if}
</span>

<style>
  b {
    min-width: 2ch;
  }
</style>
