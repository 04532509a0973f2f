<!-- A class's page. The address's # names the open tab. -->
<script lang="ts">
  import { api, ApiError, data } from "../../api/client";
  import Choices from "../../ui/Choices.svelte";
  import Title from "../../ui/Title.svelte";
  import { attempt } from "../../ui/toasts.svelte";
  import { count } from "../../words";
  import ClassAssignments from "../assignments/ClassAssignments.svelte";
  import Gradebook from "../assignments/Gradebook.svelte";
  import ClassLessons from "../lessons/ClassLessons.svelte";
  import { pupilTabs } from "./agenda.svelte";
  import ClassNotices from "./ClassNotices.svelte";
  import Door from "./Door.svelte";
  import Groups from "./Groups.svelte";
  import { watch } from "./live.svelte";
  import { Office, spaced } from "./office.svelte";
  import People from "./People.svelte";
  import Settings from "./Settings.svelte";
  import { type Classroom, classPath } from "./types";

  let { initial }: { initial: Classroom } = $props();
  // svelte-ignore state_referenced_locally
  const { id, teaches, you } = initial;
  let classroom = $derived(initial);
  const office = teaches ? new Office(id) : undefined;

  const tabs: Record<string, string> = teaches
    ? {
        people: "People",
        lessons: "Lessons",
        assignments: "Assignments",
        groups: "Groups",
        gradebook: "Gradebook",
      }
    : pupilTabs(id, () => classroom.archived);
  let hash = $state(location.hash.slice(1));
  const tab = $derived(Object.hasOwn(tabs, hash) ? hash : teaches ? "people" : "lessons");
  let dialog = $state<"door" | "settings">();

  function show(next: string) {
    history.replaceState(null, "", `#${(hash = next)}`);
  }

  async function refresh() {
    try {
      const now = await data<Classroom>(api.GET("/api/classes/{class_id}", classPath(id)));
      if (now.teaches !== teaches || now.you !== you) location.reload();
      else if (JSON.stringify(now) !== JSON.stringify(classroom)) classroom = now;
    } catch (error) {
      if (error instanceof ApiError && error.status === 404) location.assign("/classes/");
    }
  }
  watch(() => id, ["class"], refresh);

  async function preview() {
    await api.PUT("/api/classes/{class_id}/preview", { ...classPath(id), body: { on: true } });
    location.reload();
  }
</script>

<svelte:window onhashchange={() => (hash = location.hash.slice(1))} />

<div class="page stack">
  <ClassNotices {classroom} />
  <header class="row spread">
    <div class="heading">
      <Title title={classroom.title} label="Class name" />
      <p class="soft">
        {[
          ...(office?.people ? [count(office.people.pupils.length, "pupil")] : []),
          ...classroom.teachers,
        ].join(" · ")}
      </p>
    </div>
    {#if office}
      <div class="row">
        {#if office.door && !classroom.archived}
          <button class="button" title="Show the class code" onclick={() => (dialog = "door")}>
            <span class="icon {office.door.locked ? 'lock' : 'qr-code'}"></span>
            {office.door.locked ? "Joining is locked" : `Code ${spaced(office.door.code)}`}
          </button>
        {/if}
        <button class="button" onclick={() => attempt(preview)}>
          <span class="icon eye"></span>Preview as a pupil
        </button>
        <button class="button" onclick={() => (dialog = "settings")}>
          <span class="icon settings"></span>Settings
        </button>
      </div>
    {/if}
  </header>
  <Choices label="Part of the class" options={tabs} bind:value={() => tab, show} />

  {#if tab === "people" && office}
    <People {classroom} {office} showCode={() => (dialog = "door")} />
  {:else if tab === "lessons"}
    <ClassLessons {classroom} />
  {:else if tab === "groups"}
    <Groups {classroom} />
  {:else if tab === "assignments"}
    <ClassAssignments {classroom} />
  {:else if tab === "gradebook"}
    <Gradebook {classroom} />
  {/if}
</div>

{#if dialog === "door" && office?.door}
  <Door {classroom} {office} door={office.door} onclose={() => (dialog = undefined)} />
{:else if dialog === "settings"}
  <Settings
    {classroom}
    onchange={(now) => (classroom = now)}
    onclose={() => (dialog = undefined)}
  />
{/if}

<style>
  .heading {
    --title-size: clamp(1.6rem, 4vw, 2.1rem);
    min-width: 0;
    max-width: 100%;
  }
</style>
