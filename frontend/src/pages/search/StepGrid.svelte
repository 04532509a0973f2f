<!-- A bar of sixteenth notes to switch on and off: one row for a rhythm, or two for a beat. -->
<script lang="ts">
  import { player } from "../../sound/player.svelte";

  let { drums = false, text = $bindable() }: { drums?: boolean; text?: string } = $props();

  const STEPS = 16;
  // A step's sign is found by adding up the values of the rows that are on.
  const signs = $derived(drums ? ".ksb" : ".x");
  const rows = $derived(
    drums
      ? [
          { name: "Snare", value: 2, pitch: 38 },
          { name: "Kick", value: 1, pitch: 36 },
        ]
      : [{ name: "Note", value: 1, pitch: 72 }],
  );
  const voice = $derived({ program: 0, drums });

  const typed = $derived([...(text ?? "").toLowerCase().replace(/[\s|]/g, "")]);
  /** Half a bar goes round twice, as it does in the search. */
  const steps = $derived.by(() => {
    const pattern = typed.every((sign) => `${signs}-_`.includes(sign)) ? typed : [];
    const length = STEPS % pattern.length ? STEPS * Math.ceil(pattern.length / STEPS) : STEPS;
    const at = (step: number) => pattern[STEPS % pattern.length ? step : step % pattern.length];
    return Array.from({ length }, (_, step) => Math.max(signs.indexOf(at(step) ?? "."), 0));
  });

  function toggle(at: number, { value, pitch }: (typeof rows)[number]) {
    const next = steps.map((held, step) => (step === at ? held ^ value : held));
    if ((next[at] ?? 0) & value) setTimeout(player.live.press(voice, pitch, 96), 150);
    const beats = next.map((held, step) => (step % 4 ? "" : " ") + signs[held]);
    text = next.some(Boolean) ? beats.join("").trim() : undefined;
  }

  $effect(() => {
    player.live.prepare(
      voice,
      rows.map(({ pitch }) => pitch),
    );
  });
</script>

<div class="grid" role="group" aria-label={drums ? "Drum grid" : "Rhythm grid"}>
  <span></span>
  {#each [1, 2, 3, 4] as beat (beat)}<small class="beat soft">{beat}</small>{/each}
  {#each { length: steps.length / STEPS }, bar (bar)}
    {#each rows as row (row.name)}
      <small class="soft">{row.name}</small>
      {#each { length: STEPS }, place (place)}
        {const step = $derived(bar * STEPS + place)}
        <button
          class={{ strong: place % 4 === 0 }}
          aria-label="{row.name} on step {step + 1}"
          aria-pressed={Boolean((steps[step] ?? 0) & row.value)}
          onclick={() => toggle(step, row)}
        ></button>
      {/each}
    {/each}
  {/each}
</div>

<style>
  .grid {
    display: grid;
    grid-template-columns: 3rem repeat(16, minmax(0, 1fr));
    align-items: center;
    gap: var(--s1);
  }
  small {
    font-weight: 600;
  }
  .beat {
    grid-column: span 4;
    padding-left: var(--s1);
  }
  button {
    height: 2.75rem;
    border-radius: var(--radius-small);
    background: var(--well);

    &.strong {
      background: var(--line);
    }
    &[aria-pressed="true"] {
      background: radial-gradient(circle, var(--card) 4px, var(--kind) 5px);
    }
  }
</style>
