<!-- A state in a word or two. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  let { tone, children }: { tone?: "good" | "danger" | "bass"; children: Snippet } = $props();
</script>

<span style:--tone={tone && `var(--${tone})`}>{@render children()}</span>

<style>
  span {
    display: inline-flex;
    align-items: center;
    gap: var(--s1);
    padding: 0.1rem 0.6rem;
    border-radius: 0.8rem;
    background: color-mix(in oklab, var(--tone, var(--soft)) 12%, var(--card));
    color: color-mix(in oklab, var(--tone, var(--soft)) 80%, var(--ink));
    font-size: 0.8rem;
    font-weight: 650;
  }
</style>
