<!-- Says what to do if pupils' devices cannot reach the site. -->
<script lang="ts">
  import type { Door } from "./types";

  let { door }: { door: Door } = $props();
</script>

{#if !door.reachable}
  <p class="notice error" role="alert">
    <strong>Other devices cannot reach Motet yet.</strong> It is open only to this computer, or this
    computer is not on a network. Stop Motet with Ctrl+C in its terminal, start it again with
    <code>motet serve --host 0.0.0.0</code> (or <code>make run ARGS="--host 0.0.0.0"</code>), and
    reload this page. Nothing will be lost.
  </p>
{/if}

<style>
  code {
    white-space: nowrap;
  }
</style>
