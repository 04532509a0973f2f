<!-- A date and time on the class's clocks, which may be left empty. -->
<script lang="ts">
  import { reason, toasts } from "../../ui/toasts.svelte";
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

  let fields: HTMLElement;

  // Not at each change, since a date half typed is still a date, and could close the assignment.
  async function save(event: FocusEvent | KeyboardEvent) {
    const done =
      "key" in event ? event.key === "Enter" : !fields.contains(event.relatedTarget as Node);
    const wanted = date && `${date}T${time || "23:59"}`;
    if (!done || wanted === saved) return;
    if (fields.querySelector(":invalid")) return void (problem = "Finish the date and time.");
    problem = await onchange(wanted || null).then(() => "", reason);
    if (problem && !fields?.isConnected) toasts.show(problem);
  }
</script>

<div class="field">
  <label for={id}>{label}</label>
  <div class="row" bind:this={fields} onfocusout={save}>
    <input {id} type="date" bind:value={date} onkeydown={save} />
    <input
      type="time"
      aria-label="At what time"
      bind:value={time}
      onkeydown={save}
      disabled={!date}
    />
    <span class="soft">{clocks(zone)}</span>
  </div>
  {#if problem}<p class="errorlist" role="alert">{problem}</p>{/if}
</div>
