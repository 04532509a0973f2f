<!-- Asks before something that cannot be undone. -->
<script lang="ts">
  import Dialog from "./Dialog.svelte";
  import { attempt } from "./toasts.svelte";

  interface Props {
    title: string;
    consequence: string;
    verb: string;
    action: () => Promise<unknown>;
    onclose: () => void;
  }

  let { title, consequence, verb, action, onclose }: Props = $props();
</script>

<Dialog {title} {onclose}>
  <p>{consequence}</p>
  <div class="row end">
    <button class="button" onclick={onclose}>Keep it</button>
    <button class="button danger" onclick={() => attempt(action).then(onclose)}>{verb}</button>
  </div>
</Dialog>
