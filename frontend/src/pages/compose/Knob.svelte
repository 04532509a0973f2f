<!-- The one knob, from cautious to adventurous. -->
<script lang="ts">
  let { value = $bindable() }: { value: number } = $props();
  const id = $props.id();

  const STOPS = [
    "Very cautious: small steps, and motifs return unchanged",
    "Cautious: mostly what it has heard before",
    "Balanced: familiar motifs, with new ideas between",
    "Adventurous: wider leaps, and motifs change as they return",
    "Very adventurous: it seeks out what it has not heard",
  ];
  const words = $derived(STOPS[Math.round(value * (STOPS.length - 1))]);
</script>

<div class="knob">
  <span class="row spread" aria-hidden="true"><span>Cautious</span><span>Adventurous</span></span>
  <input
    {id}
    type="range"
    min="0"
    max="1"
    step="0.05"
    aria-label="From cautious to adventurous"
    aria-valuetext="{Math.round(value * 100)}%. {words}"
    bind:value
  />
  <output for={id} class="soft" aria-live="off">{words}</output>
</div>

<style>
  .knob {
    display: grid;
    align-content: start;
  }
  .row {
    font-size: 0.93rem;
    font-weight: 600;
  }
  input {
    width: 100%;
    height: 2.25rem;
    background: linear-gradient(to right, var(--bass), var(--texture), var(--melody)) center / 100%
      0.5rem no-repeat;
    border-radius: 1rem;
    appearance: none;
    cursor: pointer;
  }
  input::-webkit-slider-thumb {
    width: 1.75rem;
    height: 1.75rem;
    border: 4px solid var(--card);
    border-radius: 50%;
    background: var(--ink);
    box-shadow: 0 0 0 1px var(--line-strong);
    appearance: none;
  }
  input::-moz-range-thumb {
    width: 1.25rem;
    height: 1.25rem;
    border: 4px solid var(--card);
    border-radius: 50%;
    background: var(--ink);
  }
  output {
    font-size: var(--small);
  }
</style>
