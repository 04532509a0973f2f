<!-- The paper's three knobs. -->
<script lang="ts">
  import { percent } from "../../words";

  type Knob = "difficulty" | "satisfaction" | "deviation";
  interface Props {
    knobs: Record<Knob, number>;
    /** The difficulty knob's. */
    stops: number[];
    onturn: (name: Knob, value: number) => void;
    onrebend?: () => void;
  }
  let { knobs, stops, onturn, onrebend }: Props = $props();
  const id = $props.id();
</script>

{#snippet knob(name: Knob, meaning: string, shown: string, min = 0, max = 1, step = 0.05)}
  <div>
    <label for="{id}{name}">{name}</label>
    <small class="soft" id="{id}{name}-meaning">{meaning}</small>
    <input
      id="{id}{name}"
      type="range"
      {min}
      {max}
      {step}
      value={knobs[name]}
      aria-valuetext={shown}
      aria-describedby="{id}{name}-meaning"
      oninput={({ currentTarget }) => onturn(name, currentTarget.valueAsNumber)}
    />
    <span aria-hidden="true">{shown}</span>
  </div>
{/snippet}

<section aria-label="Knobs">
  {@render knob(
    "difficulty",
    "how detailed a rule may be",
    `${knobs.difficulty} bits`,
    stops[0],
    stops.at(-1),
    1,
  )}
  {@render knob("satisfaction", "how faithful to become", percent(knobs.satisfaction))}
  {@render knob("deviation", "how far to bend the rules", percent(knobs.deviation))}
  {#if knobs.deviation && onrebend}
    <button class="button quiet" onclick={onrebend}>
      <span class="icon swap"></span>Bend them another way
    </button>
  {/if}
</section>

<style>
  section {
    display: grid;
    gap: var(--s2);
    padding-bottom: var(--s3);
    border-bottom: 1px solid var(--line);
    font-size: 0.93rem;
  }
  div {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    column-gap: var(--s2);
  }
  label {
    font-weight: 600;
    text-transform: capitalize;
  }
  input {
    flex: 1 0 75%;
    min-height: 1.5rem;
    padding: 0;
    accent-color: var(--texture);
  }
  span[aria-hidden] {
    width: 2.8rem;
    font-size: var(--small);
    font-variant-numeric: tabular-nums;
    text-align: right;
  }
</style>
