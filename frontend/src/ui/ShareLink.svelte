<!-- Turns on and off a link that lets others look at something, but not change it. -->
<script lang="ts">
  import CopyLink from "./CopyLink.svelte";
  import Dialog from "./Dialog.svelte";
  import { attempt } from "./toasts.svelte";

  interface Props {
    thing: string;
    contents: string;
    link: string | null;
    share: (shared: boolean) => Promise<unknown>;
    onclose: () => void;
  }
  let { thing, contents, link, share, onclose }: Props = $props();
  const name = $derived(thing.toLowerCase());
</script>

<Dialog title="Share this {name}" {onclose}>
  {#if link}
    <p>Anyone with this link can see, hear and download {contents}. Only you can change them.</p>
    <CopyLink path={link} label="{thing} link" />
    <button class="button" onclick={() => attempt(() => share(false))}>Turn off the link</button>
  {:else}
    <p>
      Only you can open this {name}. A link lets others see and hear it, with no account needed.
    </p>
    <button class="button primary" onclick={() => attempt(() => share(true))}>Make a link</button>
  {/if}
</Dialog>
