<!-- One pupil: their login card, and what a teacher can do for them. -->
<script lang="ts">
  import { api, data } from "../../api/client";
  import Confirm from "../../ui/Confirm.svelte";
  import Dialog from "../../ui/Dialog.svelte";
  import { attempt } from "../../ui/toasts.svelte";
  import { moment } from "../../words";
  import ExportButton from "./ExportButton.svelte";
  import HandedCard from "./HandedCard.svelte";
  import type { Office } from "./office.svelte";
  import { classPath, type Classroom, type LoginCard, type Member, personPath } from "./types";

  interface Props {
    classroom: Classroom;
    office: Office;
    pupil: Member;
    onclose: () => void;
  }
  let { classroom, office, pupil, onclose }: Props = $props();
  const path = $derived(personPath(classroom.id, pupil.id));
  let card = $state.raw<LoginCard>();
  let wasReset = $state(false);
  let asking = $state<"remove" | "delete">();

  async function showCard() {
    const call = api.GET("/api/classes/{class_id}/cards", classPath(classroom.id));
    card = (await data<Record<string, LoginCard>>(call))[pupil.id];
  }

  async function reset() {
    card = await data<LoginCard>(
      api.POST("/api/classes/{class_id}/pupils/{person_id}/password", path),
    );
    wasReset = true;
  }

  async function change(call: Promise<unknown>) {
    await call;
    await office.loadPeople();
  }

  function rename({ currentTarget: input }: { currentTarget: HTMLInputElement }) {
    const body = { name: input.value };
    if (!input.value.trim()) input.value = pupil.name;
    else
      void attempt(() =>
        change(api.PATCH("/api/classes/{class_id}/pupils/{person_id}", { ...path, body })),
      );
  }
</script>

<Dialog title={pupil.name} {onclose}>
  <p class="soft">
    {pupil.signed_in
      ? `Last signed in ${moment(pupil.signed_in)}`
      : "Has not signed in yet"}{#if pupil.listed_as !== pupil.name}. Joined as {pupil.listed_as}{/if}.
  </p>
  {#if pupil.looked_after}
    {#if !classroom.archived}
      <div class="field">
        <label for="name">Name</label>
        <input id="name" value={pupil.name} maxlength="40" onchange={rename} />
      </div>
    {/if}
    {#if card}
      <HandedCard card={{ ...card, name: pupil.name }} title={classroom.title} />
    {/if}
    {#if wasReset}
      <p role="status">The old password no longer works, and {pupil.name} has been signed out.</p>
    {/if}
    <div class="row">
      {#if card}
        <a class="button" href="/classes/{classroom.id}/cards/?only={pupil.id}">
          <span class="icon printer"></span>Print this card
        </a>
      {:else}
        <button class="button primary" onclick={() => attempt(showCard)}>Show login card</button>
      {/if}
      <button class="button" onclick={() => attempt(reset)}>Reset password</button>
    </div>
  {:else}
    <p class="notice">
      {pupil.name} joined with an account of their own, <strong>{pupil.username}</strong>, so you
      cannot reset or delete it. A pupil can allow that by entering the class code again and ticking
      the box.
    </p>
  {/if}
  <footer class="row">
    {#if pupil.looked_after}
      <ExportButton
        url="/api/classes/{classroom.id}/pupils/{pupil.id}/export"
        name={pupil.name}
        quiet
      >
        Export data
      </ExportButton>
    {/if}
    {#if !classroom.archived}
      <button class="button quiet" onclick={() => (asking = "remove")}>Remove from class</button>
    {/if}
    {#if pupil.looked_after}
      <button class="button quiet grave" onclick={() => (asking = "delete")}>Delete account</button>
    {/if}
  </footer>
</Dialog>

{#if asking === "remove"}
  <Confirm
    title="Remove {pupil.name}?"
    consequence="They keep their account, and you can no longer reset or delete it. Their work leaves the gradebook, and returns if they join again. To keep them out, lock the class or make a new code."
    verb="Remove"
    action={() => change(api.DELETE("/api/classes/{class_id}/people/{person_id}", path))}
    onclose={() => (asking = undefined)}
  />
{:else if asking === "delete"}
  <Confirm
    title="Delete {pupil.name}’s account?"
    consequence="Their answers, grades, songs and private rooms are gone for good. Rooms that they share stay with the others in them."
    verb="Delete for good"
    action={() => change(api.DELETE("/api/classes/{class_id}/pupils/{person_id}", path))}
    onclose={() => (asking = undefined)}
  />
{/if}

<style>
  footer {
    justify-content: space-between;
    gap: 0;
    padding-top: var(--s3);
    border-top: 1px solid var(--line);
  }
  footer :global(.button) {
    padding-inline: var(--s3);
  }
  .grave {
    color: var(--danger);
  }
</style>
