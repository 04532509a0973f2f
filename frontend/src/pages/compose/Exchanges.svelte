<!-- The conversation so far, as a row of phrases that can be heard again. -->
<script lang="ts">
  import type { Playable } from "../../api/types";
  import Listen from "../../views/Listen.svelte";
  import Sketch from "./Sketch.svelte";

  let { exchanges }: { exchanges: { call: Playable; song: Playable }[] } = $props();
  let list: HTMLElement;

  $effect(() => {
    if (exchanges.length) list.scrollLeft = list.scrollWidth;
  });
</script>

{#snippet phrase(who: string, kind: string, what: string, song: Playable)}
  <li class="kind {kind}">
    <Listen {what} quiet load={async () => song} />
    <div>
      <span class="eyebrow">{who}</span>
      <Sketch parts={song.parts} from={0} to={song.bars.at(-1)?.end ?? 4} />
    </div>
  </li>
{/snippet}

<ol bind:this={list} aria-label="The conversation">
  {#each exchanges as exchange, i (exchange)}
    {@render phrase("You", "bass", `call ${i + 1}`, exchange.call)}
    {@render phrase("Motet", "melody", `answer ${i + 1}`, exchange.song)}
  {/each}
</ol>

<style>
  ol {
    display: flex;
    gap: var(--s2);
    overflow-x: auto;
  }
  li {
    display: grid;
    flex: 0 0 11rem;
    grid-template-columns: auto minmax(0, 1fr);
    align-items: center;
    padding: var(--s1) var(--s3) var(--s2) var(--s1);
    border-radius: var(--radius);
    background: var(--kind-wash);
  }
</style>
