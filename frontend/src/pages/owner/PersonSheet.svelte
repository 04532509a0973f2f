<!-- One person's account, and what the owner can do about it. -->
<script lang="ts">
  import { api, data } from "../../api/client";
  import Confirm from "../../ui/Confirm.svelte";
  import Dialog from "../../ui/Dialog.svelte";
  import { reason } from "../../ui/toasts.svelte";
  import HandedCard from "../classes/HandedCard.svelte";
  import type { LoginCard } from "../classes/types";
  import Shares from "./Shares.svelte";
  import type { AccountChange, Person } from "./types";
  import { bytes, lastSeen, ROLES, sum } from "./wording";

  interface Props {
    initial: Person;
    you: number;
    onchange: () => void;
    onclose: () => void;
  }
  let { initial, you, onchange, onclose }: Props = $props();

  const MAY = {
    pupil: "can join classes, upload songs and make rooms",
    member: "can also teach classes and invite others",
    owner: "can also use this page, and so get into any account",
  };

  let person = $derived(initial);
  let role = $derived(person.role);
  let card = $state.raw<LoginCard>();
  let asking = $state<"reset" | "delete">();
  let problem = $state("");
  let roles = $state<HTMLElement>();
  const path = $derived({ params: { path: { person_id: person.id } } });
  const used = $derived(sum(person.storage));

  async function change(body: Partial<AccountChange>) {
    try {
      person = await data<Person>(api.PATCH("/api/owner/people/{person_id}", { ...path, body }));
      problem = "";
      onchange();
    } catch (error) {
      [problem, role] = [reason(error), person.role];
    }
  }

  async function reset() {
    card = await data<LoginCard>(api.POST("/api/owner/people/{person_id}/password", path));
  }

  async function destroy() {
    await api.DELETE("/api/owner/people/{person_id}", path);
    onchange();
    onclose();
  }
</script>

<Dialog title={person.name} {onclose}>
  <p class="soft">
    {[ROLES[person.role], person.username, lastSeen(person)].filter(Boolean).join(" · ")}
  </p>
  {#if !person.active}
    <p class="notice" role="status">
      <strong>Switched off.</strong>
      {person.name} cannot get in. Their work is kept.
    </p>
  {/if}
  {#if card}
    <HandedCard {card} title="New password" />
    <p role="status">Pass this on. They can then choose their own, under Your account.</p>
  {:else if used}
    <h3>{bytes(used)} stored</h3>
    <Shares sizes={person.storage} />
  {/if}
  {#if person.id === you}
    <p>This is you. Change your name or password under <a href="/account/">Your account</a>.</p>
  {:else}
    {#if role !== "guest"}
      {const chosen = $derived(role as keyof typeof MAY)}
      <div class="field">
        <label for="role">Role</label>
        <div class="row">
          <select bind:this={roles} id="role" aria-describedby="may" bind:value={role}>
            {#each ["pupil", "member", "owner"] as const as value (value)}
              <option {value}>{ROLES[value]}</option>
            {/each}
          </select>
          {#if role !== person.role}
            <button
              class="button primary"
              onclick={() => change({ role: chosen }).then(() => roles?.focus())}
            >
              Change role
            </button>
          {/if}
        </div>
        <p id="may" class="helptext">{ROLES[chosen]}s {MAY[chosen]}.</p>
      </div>
    {/if}
    {#if problem}<p class="notice error" role="alert">{problem}</p>{/if}
    <footer class="row">
      {#if person.username}
        <button class="button small" onclick={() => (asking = "reset")}>
          <span class="icon key-round"></span>Reset password
        </button>
      {/if}
      <button class="button small" onclick={() => change({ active: !person.active })}>
        <span class="icon power"></span>Switch {person.active ? "off" : "on"}
      </button>
      <button class="button small quiet grave" onclick={() => (asking = "delete")}>Delete</button>
    </footer>
  {/if}
</Dialog>

{#if asking === "reset"}
  <Confirm
    title="Reset {person.name}’s password?"
    consequence="The old one stops working, and they are signed out everywhere. You get a new one to pass on."
    verb="Reset it"
    action={reset}
    onclose={() => (asking = undefined)}
  />
{:else if asking === "delete"}
  <Confirm
    title="Delete {person.name}’s account?"
    consequence="Their songs, private rooms, rankings, styles, answers and grades are gone for good. Rooms that they share stay with the others in them, and a class that only they teach is archived."
    verb="Delete for good"
    action={destroy}
    onclose={() => (asking = undefined)}
  />
{/if}

<style>
  footer {
    padding-top: var(--s4);
    border-top: 1px solid var(--line);
  }
  select {
    flex: 1;
  }
  .grave {
    margin-left: auto;
    color: var(--danger);
  }
</style>
