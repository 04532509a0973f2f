<!-- A date and time on the class's clocks, which may be left empty. -->
<script lang="ts">
  import { reason } from "../../ui/toasts.svelte";
  import { clocks, wallClock } from "./wording";

  interface Props {
    label: string;
    value: string | null;
    zone: string;
    onchange: (wallClock: string | null) => Promise<unknown>;
  }
  let { label, value, zone, onchange }: Props = $props();
  const id = $props.id();
  const saved = $derived(wallClock(value, zone));
  let date = $derived(saved.slice(0, 10));
  let time = $derived(saved.slice(11) || "23:59");
  let problem = $state("");

  // Only on leaving, since a date half typed is still a date, and could close the assignment.
  async function save(event: Event) {
    const wanted = date && `${date}T${time || "23:59"}`;
    if (wanted === saved || (event.target as HTMLInputElement).validity.badInput) return;
    problem = await onchange(wanted || null).then(() => "", reason);
  }
</script>

<div class="field">
  <label for={id}>{label}</label>
  <form class="row" onfocusout={save} onsubmit={(event) => event.preventDefault()}>
    <input {id} type="date" bind:value={date} />
    <input type="time" aria-label="At what time" bind:value={time} disabled={!date} />
    <span class="soft">{clocks(zone)}</span>
  </form>
  {#if problem}<p class="errorlist" role="alert">{problem}</p>{/if}
</div>
