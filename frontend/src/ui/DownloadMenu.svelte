<script lang="ts">
  let { url, disabled = false }: { url: string; disabled?: boolean } = $props();
  const id = $props.id();
  let menu: HTMLElement;
</script>

<button class="button" popovertarget={id} {disabled}>
  <span class="icon download"></span>Download
</button>
<div bind:this={menu} {id} class="menu" popover>
  <a href="{url}?format=midi" download onclick={() => menu.hidePopover()}>
    MIDI <small>for GarageBand and other studios</small>
  </a>
  <a href="{url}?format=musicxml" download onclick={() => menu.hidePopover()}>
    MusicXML <small>for MuseScore and other notation programs</small>
  </a>
</div>
