<!-- An answer, with the words that earned each idea lit up, and those in doubt underlined. -->
<script lang="ts">
  import { colourOf } from "./IdeaLetter.svelte";
  import Tag from "./Tag.svelte";
  import type { MarkedAnswer } from "./types";
  import { FLAGS, letter } from "./wording";

  let { answer }: { answer: MarkedAnswer } = $props();
  const written = $derived(
    (["known", "new"] as const).filter((prompt) => answer[prompt].some(({ text }) => text.trim())),
  );
</script>

<div class="answer">
  {#each written as prompt (prompt)}
    <p>
      {#if prompt === "new"}<span class="eyebrow">
          New:
        </span>{/if}<!--
      -->{#each answer[prompt] as { text, idea, flag }, at (at)}{#if idea !== null}<mark
            style:--idea={colourOf(idea)}
            data-idea={letter(idea)}
            title="Idea {letter(idea)}, by “{answer.matched[idea]}”"
          >
            {text}
          </mark>{:else if flag}<u title={FLAGS[flag]}>{text}</u>{:else}{text}{/if}{/each}
    </p>
  {:else}
    <p class="soft"><i>No answer</i></p>
  {/each}
  {#if answer.flags.length}
    <div class="row">
      {#each answer.flags as flag (flag)}
        <Tag tone={flag === "backwards" ? "danger" : undefined}>
          <span class="icon {flag === 'backwards' ? 'swap' : 'alert'}"></span>{FLAGS[flag]}
        </Tag>
      {/each}
    </div>
  {/if}
</div>

<style>
  .answer {
    display: grid;
    gap: var(--s1);
  }
  p {
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }
  mark {
    padding: 0.05em 0.2em;
    border-radius: 0.3em;
    background: color-mix(in oklab, var(--idea) 24%, var(--card));
    color: inherit;

    &::after {
      content: attr(data-idea);
      margin-left: 0.15em;
      font-size: 0.62em;
      font-weight: 800;
      line-height: 1;
      vertical-align: super;
    }
  }
  u {
    text-decoration: underline wavy var(--danger) 1px;
    text-underline-offset: 0.25em;
  }
</style>
