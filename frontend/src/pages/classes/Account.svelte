<!-- A person's own account, and all that the site holds about them. -->
<script lang="ts">
  import { api } from "../../api/client";
  import Dialog from "../../ui/Dialog.svelte";
  import { attempt, reason } from "../../ui/toasts.svelte";
  import ExportButton from "./ExportButton.svelte";
  import type { Account } from "./types";

  let { initial }: { initial: Account } = $props();
  let account = $derived(initial);
  let name = $derived(account.name);
  let deleting = $state(false);
  let password = $state("");
  let problem = $state("");

  function rename(event: SubmitEvent) {
    event.preventDefault();
    void attempt(async () => {
      await api.PUT("/api/me", { body: { name } });
      location.reload(); // the site's bar shows it too
    });
  }

  function unlink() {
    void attempt(async () => {
      await api.DELETE("/api/me/school");
      account = { ...account, linked: false };
    });
  }

  async function destroy(event: SubmitEvent) {
    event.preventDefault();
    try {
      await api.DELETE("/api/me", { body: { password } });
      location.assign("/");
    } catch (error) {
      problem = reason(error);
    }
  }
</script>

<div class="page stack">
  <h1>Your account</h1>
  <section class="card stack">
    <form class="field" onsubmit={rename}>
      <label for="name">Your name</label>
      <div class="row">
        <input id="name" bind:value={name} required maxlength="40" />
        <button class="button" disabled={name === account.name}>Save</button>
      </div>
    </form>
    {#if account.has_password}
      <div class="row spread">
        <p>
          You sign in as <strong>{account.username}</strong>{account.has_card
            ? ", with your login card"
            : ""}.
        </p>
        <a class="button" href="/account/password/">
          {account.has_card ? "Choose my own password" : "Change password"}
        </a>
      </div>
    {:else if account.username}
      <p>
        You sign in with {account.school ?? "your school"}. Your username here is
        <strong>{account.username}</strong>.
      </p>
    {:else}
      <p>
        You are a guest. Only this browser can reach your work, until you <a
          href="/account/signup/"
        >
          get an account
        </a>.
      </p>
    {/if}
    {#if account.school && account.has_password}
      <div class="row spread">
        {#if account.linked}
          <p>You can also sign in with {account.school}.</p>
          <button class="button" onclick={unlink}>Unlink</button>
        {:else}
          <p>Sign in with {account.school} instead?</p>
          <a class="button" href="/account/school/?next=/account/">Link my school account</a>
        {/if}
      </div>
    {/if}
    {#if account.looked_after_by.length}
      <p class="notice">
        The teachers of {new Intl.ListFormat("en-GB").format(account.looked_after_by)} look after this
        account. They can reset its password, export it or delete it. They never see a password that you
        choose.
      </p>
    {/if}
  </section>
  <section class="card stack">
    <h2>Your data</h2>
    <p class="soft">
      Take a copy of everything that Motet holds about you: your songs, rooms, rankings and styles,
      your answers to lessons, and what you have handed in.
    </p>
    <div class="row spread">
      <ExportButton url="/api/me/export" name={account.name}>Download my data</ExportButton>
      <button class="button" onclick={() => (deleting = true)}>
        <span class="icon trash"></span>Delete my account
      </button>
    </div>
  </section>
</div>

{#if deleting}
  <Dialog title="Delete your account?" onclose={() => (deleting = false)}>
    <p>
      Your songs, private rooms, rankings, styles, answers and grades are gone for good. Rooms that
      you share stay with the others in them.
      {#if account.may_invite}Your classes go on with their co-teachers. A class with none is
        archived, so that its pupils keep their work.{/if}
    </p>
    <form class="stack" onsubmit={destroy}>
      {#if account.has_password}
        <div class="field">
          <label for="password">Your password</label>
          <input
            id="password"
            type="password"
            bind:value={password}
            required
            autocomplete="current-password"
          />
        </div>
      {/if}
      {#if problem}<p class="notice error" role="alert">{problem}</p>{/if}
      <div class="row end">
        <button type="button" class="button" onclick={() => (deleting = false)}>Keep it</button>
        <button class="button danger">Delete for good</button>
      </div>
    </form>
  </Dialog>
{/if}

<style>
  .page {
    max-width: 42rem;
  }
  #name {
    flex: 1;
  }
</style>
