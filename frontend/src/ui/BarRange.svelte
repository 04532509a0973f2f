<!-- A first and a last bar. Moving one end past the other takes the whole range along. -->
<script lang="ts">
  interface Props {
    label: string;
    bars: [number, number];
    length: number;
    disabled?: boolean;
    onchange: (bars: [number, number]) => void;
  }
  let { label, bars, length, disabled = false, onchange }: Props = $props();
  const [first, last] = $derived(bars);

  function set(end: "first" | "last", input: HTMLInputElement) {
    const bar = Math.min(length, Math.max(1, Math.round(input.valueAsNumber)));
    if (Number.isNaN(bar)) return void (input.value = String(end === "first" ? first : last));
    input.value = String(bar);
    onchange(
      end === "first"
        ? [bar, bar > last ? Math.min(length, bar + last - first) : last]
        : [bar < first ? Math.max(1, bar - last + first) : first, bar],
    );
  }
</script>

<span class="bars soft">
  Bars
  {#each [["first", first], ["last", last]] as const as [end, value] (end)}
    {#if end === "last"}–{/if}
    <input
      type="number"
      inputmode="numeric"
      aria-label="{label}: {end} bar"
      min="1"
      max={length}
      {disabled}
      {value}
      onchange={({ currentTarget }) => set(end, currentTarget)}
    />
  {/each}
</span>

<style>
  .bars {
    display: flex;
    align-items: center;
    gap: var(--s1);
    font-size: var(--small);
    white-space: nowrap;
  }
  input {
    width: 2.4rem;
    min-height: 1.7rem;
    padding: 0;
    border-color: var(--kind-edge, var(--line-strong));
    border-radius: 0.45rem;
    text-align: center;
    appearance: textfield;
  }
  input::-webkit-inner-spin-button {
    display: none;
  }
</style>
