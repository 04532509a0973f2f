<script lang="ts">
  import Tag from "./Tag.svelte";
  import type { Standing } from "./types";
  import { stage } from "./wording";

  let { standing }: { standing: Standing } = $props();
  const TONES = { "handed in": "good", missing: "danger", reopened: "bass" } as const;
</script>

<Tag tone={TONES[standing.stage as keyof typeof TONES]}>{stage(standing)}</Tag>
{#if standing.late}<Tag tone="danger">Late</Tag>{/if}
{#if standing.extended}<Tag tone="bass">Extension</Tag>{/if}
