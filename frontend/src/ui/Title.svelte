<!-- A page's heading, which its owner can type over. -->
<script lang="ts">
  import { attempt } from "./toasts.svelte";

  interface Props {
    title: string;
    label: string;
    rename?: (title: string) => Promise<unknown>;
  }
  let { title, label, rename }: Props = $props();

  function change({ currentTarget: input }: { currentTarget: HTMLInputElement }) {
    if (input.value.trim()) void attempt(async () => rename?.(input.value));
    else input.value = title;
  }
</script>

<svelte:head><title>{title} · Motet</title></svelte:head>

<h1 class={{ clip: !rename }}>
  {#if rename}
    <input aria-label={label} maxlength="120" value={title} onchange={change} />
  {:else}{title}{/if}
</h1>

<style>
  h1 {
    min-width: 0;
    max-width: 100%;
    font-size: var(--title-size, 1.5rem);
    line-height: 1.4;
  }
  h1:has(input) {
    translate: calc(-1 * var(--s2));
  }
  input {
    max-width: 100%;
    padding: 0 var(--s2);
    border-color: transparent;
    background: none;
    letter-spacing: inherit;
    text-overflow: ellipsis;
    field-sizing: content;
  }
  input:hover {
    border-color: var(--line-strong);
  }
</style>
