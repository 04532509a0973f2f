<!-- Connects a MIDI keyboard, or says why none can be. -->
<script lang="ts">
  import { midi } from "./midi.svelte";
</script>

<span class="row" aria-live="polite">
  {#if midi.state === "missing"}
    {isSecureContext
      ? "This browser has no MIDI input. Chrome, Edge and Firefox do."
      : "Browsers allow MIDI keyboards only on HTTPS or localhost."}
  {:else if midi.state === "open"}
    {midi.names.length ? `MIDI: ${midi.names.join(", ")}` : "No MIDI keyboard found. Plug one in."}
  {:else}
    {#if midi.state === "refused"}The browser did not allow MIDI. Check its site settings.{/if}
    <button class="button quiet" onclick={() => midi.connect()}>Use a MIDI keyboard</button>
  {/if}
</span>
