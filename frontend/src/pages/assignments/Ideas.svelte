<!-- A rubric's ideas with their keywords, and whatever may be done to them. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  import { count } from "../../words";
  import IdeaLetter from "./IdeaLetter.svelte";
  import type { Idea } from "./types";

  interface Props {
    ideas: Idea[];
    /** In place of the claim and its points. */
    heading?: Snippet<[Idea, number]>;
    /** After the keywords. */
    more?: Snippet<[number]>;
    /** What pressing a keyword's button does. */
    verb?: "Remove" | "Contest";
    onpress?: (idea: number, keyword: string) => void;
  }
  let { ideas, heading, more, verb, onpress }: Props = $props();
</script>

<ol class="stack">
  {#each ideas as idea, at (at)}
    <li>
      <IdeaLetter idea={at} />
      {#if heading}
        {@render heading(idea, at)}
      {:else}
        <p>{idea.claim} <small class="soft">{count(idea.points, "point")}</small></p>
      {/if}
      <div class="keywords row">
        {#each idea.keywords as keyword (keyword)}
          <span class="keyword">
            {keyword}
            {#if verb}
              <button
                aria-label="{verb} “{keyword}”"
                title={verb}
                onclick={() => onpress?.(at, keyword)}
              >
                <span class="icon {verb === 'Remove' ? 'x' : 'disagree'}"></span>
              </button>
            {/if}
          </span>
        {/each}
        {@render more?.(at)}
      </div>
    </li>
  {/each}
</ol>

<style>
  li {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    align-items: baseline;
    gap: var(--s2);
  }
  small {
    white-space: nowrap;
  }
  .keywords {
    grid-column: 2;
    gap: var(--s1);
  }
  .keyword {
    display: inline-flex;
    align-items: center;
    min-height: 2rem;
    padding: 0 var(--s3);
    border-radius: 1rem;
    background: var(--well);
    font-size: var(--small);
    line-height: 1.2;
  }
  button {
    display: grid;
    flex: none;
    place-content: center;
    width: 2rem;
    height: 2rem;
    margin-right: calc(-1 * var(--s3));
    border-radius: 50%;
    color: var(--soft);

    &:hover {
      color: var(--danger);
    }
  }
</style>
