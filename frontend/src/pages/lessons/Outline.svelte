<!-- A lesson's steps, each with its stages. -->
<script lang="ts">
  import Mark from "./Mark.svelte";
  import type { Sitting } from "./sitting.svelte";

  let { sitting }: { sitting: Sitting } = $props();
  const { screens, by_ear } = $derived(sitting.lesson);
  const STAGES = $derived({
    learn: by_ear ? "Listen" : "Learn",
    check: "Check",
    write: by_ear ? "Make" : "Write",
  });
  const steps = $derived(screens.filter(({ stage }) => stage === "learn"));

  let list: HTMLElement;
  $effect(() => {
    const open = list.children[steps.findIndex(({ step }) => step === sitting.screen.step)];
    list.scrollLeft = ((open as HTMLElement | undefined)?.offsetLeft ?? 0) - list.clientWidth / 3;
  });
</script>

<nav aria-label="Steps">
  <ol bind:this={list}>
    {#each steps as { step, title }, i (step)}
      <li class={{ open: step === sitting.screen.step }}>
        <p class="clip" {title}>{i + 1}. {title}</p>
        <div>
          {#each screens.filter((each) => each.step === step) as screen (screen.stage)}
            <button
              aria-current={screen === sitting.screen ? "step" : undefined}
              disabled={sitting.led}
              onclick={() => sitting.go(screen)}
            >
              {STAGES[screen.stage]}
              {#if screen.state === "done"}<Mark state="done" />{/if}
            </button>
          {/each}
        </div>
      </li>
    {/each}
  </ol>
</nav>

<style>
  ol {
    position: relative;
    display: flex;
    gap: var(--s5);
    padding: 4px;
    overflow-x: auto;
  }
  p {
    width: 0;
    min-width: 100%;
    margin-bottom: var(--s1);
    color: var(--soft);
    font-size: var(--small);
    font-weight: 600;

    .open & {
      color: var(--ink);
    }
  }
  div {
    display: flex;
    gap: 2px;
    min-width: 13rem;
    padding: 3px;
    border-radius: 2rem;
    background: var(--well);
  }
  button {
    display: flex;
    flex: 1;
    align-items: center;
    justify-content: center;
    gap: var(--s2);
    min-height: 2.3rem;
    padding: 0 var(--s4);
    border-radius: 2rem;
    font-size: 0.93rem;
    font-weight: 600;

    &[aria-current] {
      background: var(--ink);
      color: var(--paper);
    }
    &:disabled {
      cursor: default;
    }
  }
</style>
