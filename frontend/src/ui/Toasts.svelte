<script lang="ts">
  import { outage } from "../api/outage.svelte";
  import { attempt, toasts } from "./toasts.svelte";

  let tray: HTMLElement;

  // Showing it afresh lifts it above any open dialog.
  $effect(() => {
    tray.hidePopover();
    if (toasts.shown.length || outage.reason) tray.showPopover();
  });
</script>

<svelte:window onbeforeunload={(event) => outage.unsaved && event.preventDefault()} />

<div bind:this={tray} class="tray" popover="manual">
  {#if outage.reason}
    <p class="outage" role="status">
      <span class="icon offline"></span>
      <span>{outage.reason} <strong>This page will keep trying, so leave it open.</strong></span>
    </p>
  {/if}
  {#each toasts.shown as toast (toast)}
    {const { message, undo } = $derived(toast)}
    <p role={undo ? "status" : "alert"}>
      <span class="icon {undo ? 'check' : 'alert'}"></span>
      <span class="words">{message}</span>
      {#if undo}
        <button class="button quiet" onclick={() => (void attempt(undo), toasts.dismiss(toast))}>
          <span class="icon undo"></span>Undo
        </button>
      {/if}
      <button class="button quiet round" aria-label="Dismiss" onclick={() => toasts.dismiss(toast)}>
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
  .outage {
    padding: var(--s3) var(--s4);
  }
  .words {
    flex: 1;
    min-width: 0;
  }
  .button {
    color: inherit;
  }
</style>
