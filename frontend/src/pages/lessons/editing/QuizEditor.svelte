<!-- A question, its options, and which of them is right. -->
<script lang="ts">
  import type { PlannedQuiz } from "../types";
  import { newId } from "./draft.svelte";

  let { quiz = $bindable(), onremove }: { quiz: PlannedQuiz; onremove: () => void } = $props();
  const name = $props.id();
</script>

<div class="quiz" role="group" aria-label="A question">
  <div class="line">
    <input class="prompt" aria-label="Question" maxlength="400" bind:value={quiz.prompt} />
    <button class="button quiet round" aria-label="Remove this question" onclick={onremove}>
      <span class="icon trash"></span>
    </button>
  </div>
  {#each quiz.options as option, i (option.id)}
    <div class="line">
      <label class={{ right: quiz.right === option.id }}>
        <input
          type="radio"
          {name}
          value={option.id}
          aria-label="Option {i + 1} is right"
          bind:group={quiz.right}
        />
        Right
      </label>
      <input aria-label="Option {i + 1}" maxlength="400" bind:value={option.text} />
      {#if option.clip}<span class="icon headphones" title="It has music to hear"></span>{/if}
      <button
        class="button quiet round"
        aria-label="Remove option {i + 1}"
        disabled={quiz.options.length <= 2 || quiz.right === option.id}
        onclick={() => quiz.options.splice(i, 1)}
      >
        <span class="icon x"></span>
      </button>
    </div>
  {/each}
  <div class="line">
    <button
      class="button quiet"
      disabled={quiz.options.length >= 6}
      onclick={() => quiz.options.push({ id: newId(), text: "Another answer", clip: null })}
    >
      <span class="icon plus"></span>Another option
    </button>
  </div>
  <div class="line">
    <label for="{name}-why">Why it is right</label>
    <input
      id="{name}-why"
      placeholder="Pupils read this once they have it right"
      maxlength="400"
      bind:value={quiz.why}
    />
  </div>
</div>

<style>
  .quiz {
    display: grid;
    gap: var(--s1);
    padding: var(--s3);
    border-radius: var(--radius);
    background: var(--well);
  }
  .line {
    display: flex;
    align-items: center;
    gap: var(--s2);

    > input {
      flex: 1;
      border-color: var(--line);
    }
  }
  .prompt {
    font-weight: 600;
  }
  label {
    padding: var(--s2);
    color: var(--soft);
    font-size: var(--small);
    white-space: nowrap;

    &.right {
      color: var(--good);
      font-weight: 700;
    }
  }
</style>
