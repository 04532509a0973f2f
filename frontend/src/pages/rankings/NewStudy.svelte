<!-- Choose the samples of a listening study. -->
<script lang="ts">
  import type { Row } from "../../api/types";
  import Dialog from "../../ui/Dialog.svelte";
  import { attempt } from "../../ui/toasts.svelte";
  import { count } from "../../words";

  interface Props {
    rows: Row[];
    start: (candidates: number[]) => Promise<void>;
    onclose: () => void;
  }
  let { rows, start, onclose }: Props = $props();
  const SUGGESTED = 8;

  /** Evenly from first to last, since ratings can only follow scores that differ. */
  function spread() {
    const step = Math.max(1, (rows.length - 1) / (SUGGESTED - 1));
    return Array.from({ length: SUGGESTED }, (_, i) => rows[Math.round(i * step)]?.id ?? []).flat();
  }
  let chosen = $state(spread());
</script>

<Dialog title="New listening study" {onclose}>
  <p>
    Listeners hear each sample with the melody, with no names and in random order. Choose from 2 to
    20.
  </p>
  <ul>
    {#each rows as { id, name, score } (id)}
      <li>
        <label>
          <input type="checkbox" value={id} bind:group={chosen} /><span class="clip">
            {score?.place}. {name}
          </span>
        </label>
      </li>
    {/each}
  </ul>
  <button class="button primary" onclick={() => attempt(() => start(chosen))}>
    Make a link for {count(chosen.length, "sample")}
  </button>
</Dialog>

<style>
  ul {
    min-height: 4rem;
    overflow-y: auto;
  }
  label {
    display: flex;
    align-items: center;
    gap: var(--s3);
    padding: var(--s2) var(--s1);
  }
</style>
