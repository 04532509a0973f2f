<!-- The eight terms that are needed to read a rule. -->
<script lang="ts">
  import type { PrimerEntry } from "./types";

  let { primer, onstart }: { primer: PrimerEntry[]; onstart: () => void } = $props();
</script>

<ol>
  {#each primer as { term, meaning, formula, example }, at (term)}
    <li class="card stack">
      <h2><span class="soft">{at + 1}</span> {term}</h2>
      <p>{meaning}</p>
      <code>{formula}</code>
      <p class="soft">{example}</p>
    </li>
  {/each}
</ol>
<div class="row end">
  <button class="button primary" onclick={onstart}>
    To the rules<span class="icon right"></span>
  </button>
</div>

<style>
  ol {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(26rem, 100%), 1fr));
    gap: var(--s3);
  }
  li {
    gap: var(--s2);
  }
  code {
    width: fit-content;
    padding: var(--s1) var(--s3);
    border-radius: var(--radius-small);
    background: color-mix(in oklab, var(--texture) 12%, var(--card));
  }
</style>
