<!-- A button for each rule, ticked when it is done. -->
<script lang="ts">
  interface Props {
    /** For each rule: what to add to its name, and whether to tick it or draw the eye to it. */
    states: { words: string; done?: boolean; urgent?: boolean }[];
    at: number;
  }
  let { states, at = $bindable() }: Props = $props();
</script>

<nav class="row" aria-label="Rules">
  {#each states as { words, done, urgent }, i (i)}
    <button
      class={{ done }}
      aria-label="Rule {i + 1}{words && `, ${words}`}"
      aria-current={i === at}
      onclick={() => (at = i)}
    >
      {i + 1}
      {#if urgent}<i class="urgent">!</i>{:else if done}<i><span class="icon check"></span></i>{/if}
    </button>
  {/each}
</nav>

<style>
  nav {
    gap: 0.35rem;
  }
  button {
    position: relative;
    width: 2.45rem;
    height: 2.45rem;
    border: 1px solid var(--line);
    border-radius: 0.8rem;
    background: var(--card);
    font-size: 0.93rem;
    font-weight: 600;
    text-align: center;

    &.done {
      background: color-mix(in oklab, var(--good) 10%, var(--card));
    }
    &[aria-current="true"] {
      border-color: transparent;
      background: var(--ink);
      color: var(--paper);
    }
  }
  i {
    position: absolute;
    inset: -0.25rem -0.25rem auto auto;
    display: grid;
    place-content: center;
    width: 1rem;
    height: 1rem;
    border-radius: 50%;
    background: var(--good);
    color: var(--paper);
    font-size: 0.65rem;
    font-style: normal;

    &.urgent {
      background: var(--danger);
    }
  }
</style>
