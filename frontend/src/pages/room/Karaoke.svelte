<!-- The line being sung, and the one to come. -->
<script lang="ts">
  import type { Mix } from "../../api/types";

  let { mix, position }: { mix: Mix; position?: number } = $props();

  const index = $derived(mix.lyrics.findLastIndex(([start]) => start <= (position ?? 0)));
  // A line stays up until the next, but not beyond the end of its section.
  const line = $derived.by(() => {
    const [start, words] = mix.lyrics[index] ?? [];
    const ended = mix.spans.some(({ end }) => (start ?? 0) < end && end <= (position ?? 0));
    return ended ? undefined : words;
  });
</script>

{#if mix.lyrics.length && position !== undefined}
  <p role="marquee" aria-label="Lyrics being sung">
    <strong>{line ?? "♪"}</strong>
    <span class="soft clip">{mix.lyrics[index + 1]?.[1]}</span>
  </p>
{/if}

<style>
  p {
    display: flex;
    align-items: baseline;
    justify-content: center;
    gap: var(--s5);
    width: 100%;
    padding-bottom: var(--s2);
  }
  strong {
    flex: none;
    max-width: 100%;
    font: 600 clamp(1.2rem, 2.6vw, 1.7rem) var(--display);
  }
</style>
