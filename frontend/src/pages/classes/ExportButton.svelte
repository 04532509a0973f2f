<!-- Saves a person's data. Unlike a link, it can show that it is working, and say why if it is refused. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import { attempt } from "../../ui/toasts.svelte";

  interface Props {
    url: string;
    name: string;
    quiet?: boolean;
    children: Snippet;
  }
  let { url, name, quiet = false, children }: Props = $props();
  let busy = $state(false);

  async function save() {
    busy = true;
    await attempt(async () => {
      const response = await fetch(url);
      if (!response.ok) throw new Error((await response.json()).detail);
      const href = URL.createObjectURL(await response.blob());
      Object.assign(document.createElement("a"), { href, download: `Motet ${name}.zip` }).click();
    });
    busy = false;
  }
</script>

<button class={["button", { quiet }]} onclick={() => busy || save()}>
  {#if busy || !quiet}<span class="icon {busy ? 'spinner' : 'download'}"></span>{/if}
  {@render children()}
</button>
