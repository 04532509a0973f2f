<script lang="ts">
  import type { Kind } from "../api/types";
  import { KINDS } from "../kinds";

  let { kind }: { kind: Kind } = $props();
</script>

<span class="label kind {kind}"><span class="icon"></span>{KINDS[kind].name}</span>

<style>
  .label {
    display: inline-flex;
    align-items: center;
    gap: 0.35em;
    color: var(--kind-text);
    font-size: var(--small);
    font-weight: 700;
    vertical-align: top;
  }
</style>
