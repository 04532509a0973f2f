<script lang="ts">
  import { api, data } from "../../api/client";
  import Dialog from "../../ui/Dialog.svelte";
  import { attempt } from "../../ui/toasts.svelte";
  import { count } from "../../words";
  import type { ClassCard, Classroom } from "./types";

  let { classes, role }: { classes: ClassCard[]; role: "guest" | "pupil" | "member" } = $props();
  const archived = $derived(classes.filter((one) => one.archived));
  const current = $derived(classes.filter((one) => !one.archived));
  let naming = $state(false);
  let title = $state("");
  let busy = $state(false);

  async function make(event: SubmitEvent) {
    event.preventDefault();
    busy = true;
    await attempt(async () => {
      const body = { title, time_zone: Intl.DateTimeFormat().resolvedOptions().timeZone };
      location.assign(
        `/classes/${(await data<Classroom>(api.POST("/api/classes", { body }))).id}/`,
      );
    });
    busy = false;
  }
</script>

{#snippet list(classes: ClassCard[])}
  <ul class="cards">
    {#each classes as one (one.id)}
      <li class="card link">
        <p class="eyebrow">{one.teaches ? "You teach" : "You are in"}</p>
        <h2><a href="/classes/{one.id}/">{one.title}</a></h2>
        <p class="soft">{[count(one.pupils, "pupil"), ...one.teachers].join(" · ")}</p>
      </li>
    {/each}
  </ul>
{/snippet}

<div class="page stack">
  <header class="row spread">
    <h1>Classes</h1>
    {#if current.length}
      <div class="row">
        <a class="button" href="/classes/join/">Join a class</a>
        {#if role === "member"}
          <button class="button primary" onclick={() => (naming = true)}>
            <span class="icon plus"></span>New class
          </button>
        {/if}
      </div>
    {/if}
  </header>
  {#if current.length}
    {@render list(current)}
  {:else if role === "member"}
    <div class="card empty">
      <h2>Start with a class</h2>
      <p>
        Give it a name and put its code on the board. Pupils need only that and their own name. Then
        set lessons and assignments, or split them into groups to make music.
      </p>
      <div class="row">
        <button class="button primary" onclick={() => (naming = true)}>
          <span class="icon plus"></span>New class
        </button>
        <a class="button" href="/classes/join/">Join a class</a>
      </div>
    </div>
  {:else}
    <div class="card empty">
      <h2>Has your teacher given you a code?</h2>
      <p>Join your class with it, and your lessons and assignments will be here.</p>
      <a class="button primary" href="/classes/join/">Join a class</a>
      {#if role === "guest"}
        <p>Joined before, or teaching? <a href="/account/login/?next=/classes/">Sign in</a>.</p>
      {/if}
    </div>
  {/if}
  {#if archived.length}
    <h2>Archived</h2>
    {@render list(archived)}
  {/if}
</div>

{#if naming}
  <Dialog title="New class" onclose={() => (naming = false)}>
    <form class="stack" onsubmit={make}>
      <div class="field">
        <label for="title">Class name</label>
        <!-- svelte-ignore a11y_autofocus -->
        <input
          id="title"
          bind:value={title}
          required
          maxlength="120"
          placeholder="Year 8 Music"
          autofocus
        />
      </div>
      <button class="button primary large" disabled={busy}>Make the class</button>
    </form>
  </Dialog>
{/if}

<style>
  li {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-content: start;
    gap: var(--s2);
  }
</style>
