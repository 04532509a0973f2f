<!-- Sizes by kind, as one bar and its key. -->
<script lang="ts">
  import { bytes } from "./wording";

  let { sizes }: { sizes: Record<string, number> } = $props();

  const COLOURS = ["bass", "melody", "rhythm", "texture", "harmony", "line-strong"];
  const shares = $derived(
    Object.entries(sizes)
      .map(([kind, size], place) => ({ kind, size, colour: `var(--${COLOURS[place]})` }))
      .filter(({ size }) => size > 0),
  );
</script>

<div class="bar" aria-hidden="true">
  {#each shares as { kind, size, colour } (kind)}
    <span style:flex-grow={size} style:background={colour}></span>
  {/each}
</div>
<dl>
  {#each shares as { kind, size, colour } (kind)}
    <div>
      <dt style:--kind={colour}>{kind}</dt>
      <dd class="soft">{bytes(size)}</dd>
    </div>
  {/each}
</dl>

<style>
  .bar {
    display: flex;
    flex: none;
    gap: 2px;
    height: 1rem;
    overflow: hidden;
    border-radius: 1rem;
  }
  span {
    flex-basis: 4px;
  }
  dl {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(12rem, 1fr));
    gap: var(--s1) var(--s5);
    font-size: 0.93rem;
  }
  dl div {
    display: flex;
    justify-content: space-between;
    gap: var(--s2);
  }
  dt::before {
    content: "";
    display: inline-block;
    width: 0.7em;
    height: 0.7em;
    margin-right: var(--s2);
    border-radius: 50%;
    background: var(--kind);
  }
</style>
