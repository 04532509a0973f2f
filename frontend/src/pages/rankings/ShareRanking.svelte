<script lang="ts">
  import type { LiveRanking } from "../../api/rankings.svelte";
  import CopyLink from "../../ui/CopyLink.svelte";
  import Dialog from "../../ui/Dialog.svelte";
  import { attempt } from "../../ui/toasts.svelte";

  let { ranking, onclose }: { ranking: LiveRanking; onclose: () => void } = $props();
  const share = (shared: boolean) => attempt(() => ranking.change({ shared }));
</script>

<Dialog title="Share this ranking" {onclose}>
  {#if ranking.view.link}
    <p>
      Anyone with this link can see, hear and download the melody and its accompaniments. Only you
      can change them.
    </p>
    <CopyLink path={ranking.view.link} label="Ranking link" />
    <button class="button" onclick={() => share(false)}>Turn off the link</button>
  {:else}
    <p>
      Only you can open this ranking. A link lets others see and hear it, with no account needed.
    </p>
    <button class="button primary" onclick={() => share(true)}>Make a link</button>
  {/if}
</Dialog>
