<!-- A link on this site, to copy and send to others. -->
<script lang="ts">
  let { path, label }: { path: string; label: string } = $props();
  let field: HTMLInputElement;
  let copied = $state<string>();

  const onlyThisComputer = /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);

  function copy() {
    field.select();
    // The newer clipboard API is missing over plain HTTP.
    if (document.execCommand("copy")) copied = path;
  }
</script>

<div class="link">
  <input bind:this={field} readonly aria-label={label} value={location.origin + path} />
  <button class="button primary" onclick={copy}>
    <span class="icon {copied === path ? 'check' : 'copy'}"></span>
    {copied === path ? "Copied" : "Copy"}
  </button>
</div>
{#if onlyThisComputer}
  <p class="notice">
    This link works only on this computer. For others on your network, start Motet with
    <code>--host 0.0.0.0</code> and open it by this computer’s address.
  </p>
{/if}

<style>
  .link {
    display: flex;
    gap: var(--s2);
  }
  input {
    flex: 1;
  }
  code {
    white-space: nowrap;
  }
</style>
