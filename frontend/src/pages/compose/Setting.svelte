<!-- One number or switch, drawn from what the server says of it. -->
<script lang="ts">
  import { title } from "./components";
  import type { Field, Recipe, Settings } from "./types";

  interface Props {
    settings: Recipe["settings"];
    name: keyof Settings;
    field: Field;
  }
  let { settings = $bindable(), name, field }: Props = $props();
  const id = $props.id();

  const { type, minimum, maximum } = $derived(field.anyOf?.[0] ?? field);
  const value = $derived(settings[name]);
  const set = (to: number | boolean | null) => (settings = { ...settings, [name]: to });

  function enter(input: HTMLInputElement) {
    if (input.reportValidity()) set(input.value ? input.valueAsNumber : null);
  }
</script>

<div>
  <label for={id}>{title(name.replace(/.*_/, ""))}</label>
  {#if type === "boolean"}
    <input {id} type="checkbox" checked={value === true} onchange={() => set(!value)} />
  {:else}
    <input
      {id}
      type="number"
      aria-label={title(name.replace("_", " "))}
      min={minimum ?? 0}
      max={maximum}
      step={type === "integer" ? 1 : "any"}
      required={!field.anyOf}
      placeholder="knob"
      {value}
      onchange={({ currentTarget }) => enter(currentTarget)}
    />
  {/if}
  <small class="soft">{field.description}</small>
</div>

<style>
  div {
    display: grid;
    grid-template-columns: 1fr auto;
    align-items: center;
    gap: 2px;
  }
  label {
    font-weight: 600;
  }
  [type="number"] {
    width: 5.5rem;
    min-height: 2rem;
    padding-inline: var(--s2) 0;
  }
  small {
    grid-column: 1 / -1;
    line-height: 1.3;
  }
</style>
