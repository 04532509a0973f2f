<!-- Asks for a name, and saves a fragment to the person's library. -->
<script lang="ts">
  import type { Kind } from "../../api/types";
  import Dialog from "../../ui/Dialog.svelte";
  import { reason } from "../../ui/toasts.svelte";
  import { holds } from "./pieces";

  interface Props {
    kind: Kind;
    /** Of the song that it comes from. */
    title: string;
    /** If this resolves to the new piece, the dialog links to it. */
    save: (name: string) => Promise<unknown>;
    onclose: () => void;
  }
  let { kind, title, save, onclose }: Props = $props();

  let name = $derived(`${title.slice(0, 110)} ${kind}`);
  let busy = $state(false);
  let problem = $state("");
  let address = $state<string>();

  async function submit(event: Event) {
    event.preventDefault();
    if (busy) return;
    busy = true;
    try {
      const piece = (await save(name)) as { id?: string } | undefined;
      address = piece?.id ? `/library/${piece.id}/` : "/library/";
    } catch (error) {
      problem = reason(error);
    }
    busy = false;
  }

  const focus = (element: HTMLElement) => void setTimeout(() => element.focus());
</script>

<Dialog title={address ? "Saved" : `Save this ${kind === "drums" ? "beat" : kind}`} {onclose}>
  {#if address}
    <p role="status">“{name}” is in your library. You can add it to any room, or share it.</p>
    <div class="row end">
      <a class="button" href={address}>Open it</a>
      <button class="button primary" onclick={onclose} {@attach focus}>Done</button>
    </div>
  {:else}
    <form class="stack" onsubmit={submit}>
      <label class="field">
        <strong>Name</strong>
        <input
          required
          maxlength="120"
          bind:value={name}
          onfocus={({ currentTarget }) => currentTarget.select()}
          {@attach focus}
        />
      </label>
      <p class="soft">{holds(kind)}</p>
      {#if problem}<p class="notice error" role="alert">{problem}</p>{/if}
      <button class="button primary" aria-disabled={busy}>Save to my library</button>
    </form>
  {/if}
</Dialog>
