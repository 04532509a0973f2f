<script lang="ts">
  import { api, data } from "../../api/client";
  import Avatar from "../../ui/Avatar.svelte";
  import Confirm from "../../ui/Confirm.svelte";
  import CopyLink from "../../ui/CopyLink.svelte";
  import Dialog from "../../ui/Dialog.svelte";
  import { attempt, reason } from "../../ui/toasts.svelte";
  import type { Office } from "./office.svelte";
  import { classPath, type Classroom, type Member, personPath } from "./types";

  interface Props {
    classroom: Classroom;
    office: Office;
    teachers: Member[];
  }
  let { classroom, office, teachers }: Props = $props();
  let adding = $state(false);
  let username = $state("");
  let problem = $state("");
  let link = $state<string>();
  let doomed = $state.raw<Member>();

  async function add(event: SubmitEvent) {
    event.preventDefault();
    try {
      await api.POST("/api/classes/{class_id}/teachers", {
        ...classPath(classroom.id),
        body: { username },
      });
      await office.loadPeople();
      close();
    } catch (error) {
      problem = reason(error);
    }
  }

  async function makeLink() {
    const call = api.POST("/api/classes/{class_id}/teachers/link", classPath(classroom.id));
    link = (await data<{ link: string }>(call)).link;
  }

  function close() {
    [adding, username, problem, link] = [false, "", "", undefined];
  }

  async function remove({ id }: Member) {
    await api.DELETE("/api/classes/{class_id}/people/{person_id}", personPath(classroom.id, id));
    if (id === classroom.you) location.assign("/classes/");
    else await office.loadPeople();
  }
</script>

<section class="card stack">
  <header class="row spread">
    <h2>Teachers</h2>
    {#if !classroom.archived}
      <button class="button" onclick={() => (adding = true)}>
        <span class="icon user-plus"></span>Add a co-teacher
      </button>
    {/if}
  </header>
  <ul class="row">
    {#each teachers as teacher, place (teacher.id)}
      {const own = $derived(teacher.id === classroom.you)}
      <li class="row">
        <Avatar id={teacher.id} name={teacher.name} />
        <strong>{teacher.name}</strong>
        {#if teachers.length > 1 && (own || place > 0) && !classroom.archived}
          <button
            class="button quiet soft"
            aria-label={own ? "Leave the class" : `Remove ${teacher.name}`}
            onclick={() => (doomed = teacher)}
          >
            {own ? "Leave" : "Remove"}
          </button>
        {/if}
      </li>
    {/each}
  </ul>
</section>

{#if adding}
  <Dialog title="Add a co-teacher" onclose={close}>
    <p>
      A co-teacher can do all that you can in this class, and sees every pupil’s work and login
      card.
    </p>
    <form class="field" onsubmit={add}>
      <label for="username">Their username on this site</label>
      <div class="row">
        <input id="username" bind:value={username} required maxlength="150" autocapitalize="none" />
        <button class="button primary">Add</button>
      </div>
      {#if problem}<p class="errorlist" role="alert">{problem}</p>{/if}
    </form>
    {#if link}
      <p>
        Or send them this link. It works once, for 14 days, and makes an account if they need one.
      </p>
      <CopyLink path={link} label="Co-teacher’s link" />
    {:else}
      <div class="row spread">
        <span class="soft">No account, or don’t know it?</span>
        <button class="button" onclick={() => attempt(makeLink)}>Make a link to send</button>
      </div>
    {/if}
  </Dialog>
{/if}
{#if doomed}
  {const teacher = $derived(doomed)}
  {const own = $derived(teacher.id === classroom.you)}
  <Confirm
    title={own ? `Leave ${classroom.title}?` : `Remove ${teacher.name}?`}
    consequence="{own
      ? 'You'
      : 'They'} will no longer see the class. Its lessons, assignments and marks stay. Pupils’ login cards go on working until they are reset."
    verb={own ? "Leave" : "Remove"}
    action={() => remove(teacher)}
    onclose={() => (doomed = undefined)}
  />
{/if}

<style>
  ul {
    gap: var(--s2) var(--s5);
  }
  input {
    flex: 1;
  }
</style>
