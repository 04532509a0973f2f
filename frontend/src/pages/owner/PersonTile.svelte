<!-- One person in a list. -->
<script lang="ts">
  import Avatar from "../../ui/Avatar.svelte";
  import type { Person } from "./types";
  import { bytes, ROLES, sum } from "./wording";

  interface Props {
    person: Person;
    detail: string;
    onclick: () => void;
  }
  let { person, detail, onclick }: Props = $props();
  const used = $derived(sum(person.storage));
</script>

<button class={{ off: !person.active }} aria-haspopup="dialog" {onclick}>
  <span class="face" aria-hidden="true"><Avatar id={person.id} name={person.name} /></span>
  <span class="who">
    <strong class="clip">{person.name}</strong>
    <small class="soft clip">{ROLES[person.role]}{detail && ` · ${detail}`}</small>
  </span>
  {#if !person.active}<small class="tag">Switched off</small>{/if}
  {#if used}<small class="soft">{bytes(used)}</small>{/if}
</button>

<style>
  button {
    display: flex;
    align-items: center;
    gap: var(--s3);
    width: 100%;
    padding: var(--s2);
    border-radius: var(--radius);
    line-height: 1.3;
    white-space: nowrap;
  }
  button:hover {
    background: var(--well);
  }
  .who {
    display: grid;
    flex: 1;
  }
  .off .face {
    filter: grayscale(1);
  }
  .tag {
    padding: 0.1em 0.7em;
    border: 1px solid var(--line-strong);
    border-radius: 1rem;
  }
</style>
