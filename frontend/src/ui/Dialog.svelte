<!-- A modal dialog that is open for as long as it is on the page. -->
<script lang="ts">
  import { type Snippet, tick } from "svelte";

  interface Props {
    title: string;
    wide?: boolean;
    onclose: () => void;
    children: Snippet;
  }

  let { title, wide = false, onclose, children }: Props = $props();
  const id = $props.id();
  let dialog: HTMLDialogElement;

  $effect(() => {
    const opener = document.activeElement as HTMLElement | null;
    dialog.showModal();
    // The browser gives the focus back only if the dialog is closed before it is removed.
    return async () => {
      await tick();
      if (document.activeElement === document.body) opener?.focus({ preventScroll: true });
    };
  });
</script>

<dialog bind:this={dialog} class={["card", { wide }]} aria-labelledby={id} closedby="any" {onclose}>
  <header>
    <h2 {id}>{title}</h2>
    <button class="button quiet round" aria-label="Close" onclick={() => dialog.close()}>
      <span class="icon x"></span>
    </button>
  </header>
  {@render children()}
</dialog>

<style>
  dialog {
    display: flex;
    flex-direction: column;
    gap: var(--s4);
    width: min(30rem, 94vw);
    max-height: 88dvh;
    margin: auto;
    padding: var(--s5);
    color: inherit;
    box-shadow: var(--lift);
  }
  .wide {
    width: min(44rem, 94vw);
    margin-top: 6dvh; /* so that its top stays put as its content changes */
  }
  dialog::backdrop {
    background: rgb(18 14 28 / 0.55);
    backdrop-filter: blur(3px);
  }
  header {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: var(--s3);
  }
</style>
