<script lang="ts">
  let { id, name }: { id: number; name: string } = $props();
</script>

<!-- The golden angle keeps neighbours' hues far apart. -->
<span role="img" aria-label={name} title={name} style:--hue={(id * 137.5) % 360}>
  {[...name][0]?.toUpperCase()}
</span>

<style>
  span {
    display: inline-grid;
    flex: none;
    place-items: center;
    width: 2rem;
    height: 2rem;
    border: 2px solid var(--paper);
    border-radius: 50%;
    background: oklch(0.86 0.08 var(--hue));
    color: oklch(0.28 0.07 var(--hue));
    font-size: var(--small);
    font-weight: 700;
  }
</style>
