<script lang="ts">
  import { toasts } from "./toasts.svelte";

  let tray: HTMLElement;

  // Showing it afresh lifts it above any open dialog.
  $effect(() => {
    tray.hidePopover();
    if (toasts.messages.length) tray.showPopover();
  });
</script>

<div bind:this={tray} class="tray" popover="manual">
  {#each toasts.messages as message (message)}
    <p role="alert">
      <span class="icon alert"></span>
      {message}
      <button
        class="button quiet round"
        aria-label="Dismiss"
        onclick={() => toasts.dismiss(message)}
      >
        <span class="icon x"></span>
      </button>
    </p>
  {/each}
</div>

<style>
  .tray {
    inset: auto 0 var(--s5);
    max-width: min(36rem, 92vw);
    margin: 0 auto;
    overflow: visible;
    border: 0;
    background: none;
  }
  p {
    display: flex;
    align-items: center;
    gap: var(--s3);
    margin-top: var(--s2);
    padding: var(--s2) var(--s2) var(--s2) var(--s4);
    border-radius: var(--radius);
    background: var(--ink);
    color: var(--paper);
    box-shadow: var(--lift);
  }
  .button {
    color: inherit;
  }
</style>
