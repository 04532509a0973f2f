<script lang="ts">
  import { api, data } from "../../api/client";
  import Confirm from "../../ui/Confirm.svelte";
  import Dialog from "../../ui/Dialog.svelte";
  import { attempt } from "../../ui/toasts.svelte";
  import { classPath, type Classroom } from "./types";

  interface Props {
    classroom: Classroom;
    onchange: (now: Classroom) => void;
    onclose: () => void;
  }
  let { classroom, onchange, onclose }: Props = $props();
  const zones = $derived(
    new Set([classroom.time_zone, ...Intl.supportedValuesOf("timeZone")].sort()),
  );
  let deleting = $state(false);

  function change(body: Partial<Classroom>) {
    return attempt(async () => {
      onchange(
        await data<Classroom>(
          api.PATCH("/api/classes/{class_id}", { ...classPath(classroom.id), body }),
        ),
      );
      if ("archived" in body) onclose();
    });
  }

  async function destroy() {
    await api.DELETE("/api/classes/{class_id}", classPath(classroom.id));
    location.assign("/classes/");
  }
</script>

<Dialog title="Class settings" {onclose}>
  {#if classroom.archived}
    <p>Restore the class to set work, mark it or let pupils join again.</p>
    <div class="row spread">
      <button class="button primary" onclick={() => change({ archived: false })}>
        Restore the class
      </button>
      <button class="button" onclick={() => (deleting = true)}>
        <span class="icon trash"></span>Delete it
      </button>
    </div>
  {:else}
    <div class="field">
      <label for="title">Class name</label>
      <input
        id="title"
        value={classroom.title}
        maxlength="120"
        onchange={({ currentTarget: { value } }) => value.trim() && change({ title: value })}
      />
    </div>
    <div class="field">
      <label for="zone">Time zone</label>
      <select
        id="zone"
        bind:value={() => classroom.time_zone, (time_zone) => change({ time_zone })}
      >
        {#each zones as zone (zone)}<option value={zone}>{zone.replaceAll("_", " ")}</option>{/each}
      </select>
      <p class="helptext">Due dates are set by the clock there.</p>
    </div>
    <div class="notice stack">
      <p>
        When the course is over, archive it. You and your pupils can still read everything, but
        nobody can join or hand in, and the groups’ rooms are frozen. You can restore it, or then
        delete it.
      </p>
      <div>
        <button class="button" onclick={() => change({ archived: true })}>Archive the class</button>
      </div>
    </div>
  {/if}
</Dialog>

{#if deleting}
  <Confirm
    title="Delete {classroom.title}?"
    consequence="Its lessons, answers and grades are gone for good. Pupils keep their accounts and rooms, so delete first any accounts that should go too."
    verb="Delete for good"
    action={destroy}
    onclose={() => (deleting = false)}
  />
{/if}
