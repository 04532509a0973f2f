<!-- A box for a few sentences, which grows with them. -->
<script lang="ts">
  import type { HTMLTextareaAttributes } from "svelte/elements";

  let { value = $bindable(), rows = 3, ...rest }: HTMLTextareaAttributes = $props();
</script>

<textarea bind:value {rows} maxlength="2000" style:--rows={rows} {...rest}></textarea>

<style>
  textarea {
    width: 100%;
    min-height: calc(var(--rows) * 1lh + 1.1rem);
    field-sizing: content;

    &[readonly] {
      border-color: var(--line);
      background: var(--well);
    }
  }
</style>
