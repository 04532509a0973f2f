<!-- One question. In a listening lesson there is nothing to look at until it is answered. -->
<script lang="ts">
  import { api, data, patiently } from "../../api/client";
  import { attempt } from "../../ui/toasts.svelte";
  import Excerpt from "../../views/Excerpt.svelte";
  import Hear from "./Hear.svelte";
  import type { Quiz, Verdict } from "./types";

  interface Props {
    ref: string;
    quiz: Quiz;
    byEar: boolean;
    onchecked: () => void;
  }
  let { ref, quiz, byEar, onchecked }: Props = $props();
  const id = $props.id();

  let verdict = $derived(quiz.verdict);
  let busy = $state(false);
  const seen = $derived(!byEar || verdict?.right);

  async function choose(choice: string) {
    if (busy || verdict?.right) return;
    busy = true;
    const request = { params: { path: { ref, item: quiz.id } }, body: { choice } };
    const ask = () => data<Verdict>(api.PUT("/api/lessons/{ref}/questions/{item}", request));
    await attempt(async () => (verdict = await patiently(ask)));
    busy = false;
    onchecked();
  }
</script>

<section class="card stack" aria-labelledby={id}>
  <h2 {id}>{quiz.prompt}</h2>
  {#if quiz.clip && seen}
    <Excerpt excerpt={quiz.clip} title="The tune" />
  {:else if quiz.clip}
    <div><Hear song={quiz.clip.song} text="Listen" primary /></div>
  {/if}
  <ul class={{ wide: quiz.options.some(({ clip }) => clip) }}>
    {#each quiz.options as option (option.id)}
      {const chosen = $derived(verdict?.chosen === option.id)}
      <li>
        {#if option.clip && seen}
          <Excerpt excerpt={option.clip} title={option.text} />
        {:else if option.clip}
          <Hear song={option.clip.song} text="Listen to {option.text}" primary />
        {/if}
        <button
          class={["option", chosen && (verdict?.right ? "right" : "wrong")]}
          aria-pressed={chosen}
          aria-disabled={verdict?.right}
          onclick={() => choose(option.id)}
        >
          <span class="icon {chosen ? (verdict?.right ? 'check' : 'x') : 'circle'}"></span>
          {option.text}
        </button>
      </li>
    {/each}
  </ul>
  <p role="status" class={{ unseen: !verdict }}>
    {#if verdict?.right}
      <b class="yes">Yes!</b>
      {verdict.why}
    {:else if verdict}
      <b>Not quite.</b>
      {byEar ? "Listen once more, and try again." : "Have another go."}
    {/if}
  </p>
</section>

<style>
  ul {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(13rem, 100%), 1fr));
    gap: var(--s3);
  }
  .wide {
    grid-template-columns: repeat(auto-fit, minmax(min(20rem, 100%), 1fr));
  }
  li {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--s2);
  }
  .option {
    display: flex;
    align-items: center;
    gap: var(--s3);
    min-height: 3.2rem;
    padding: var(--s2) var(--s4);
    border: 2px solid var(--tone, var(--line));
    border-radius: var(--radius);
    background: color-mix(in oklab, var(--tone, transparent) 10%, transparent);
    font-weight: 600;

    .wide & {
      align-self: end;
    }
    &:not([aria-disabled="true"]):hover {
      border-color: var(--tone, var(--line-strong));
    }
    .icon {
      color: var(--tone, var(--line-strong));
    }
  }
  .option.right {
    --tone: var(--good);
  }
  .option.wrong {
    --tone: var(--danger);
  }
  .yes {
    color: var(--good);
  }
</style>
