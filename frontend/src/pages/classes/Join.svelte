<!-- Joining a class: a code, unless a QR code has given it, and a name for someone new. -->
<script lang="ts">
  import { api, data } from "../../api/client";
  import { reason } from "../../ui/toasts.svelte";
  import HandedCard from "./HandedCard.svelte";
  import type { Joined } from "./types";

  interface Props {
    door: { key: string; title: string } | null;
    account: { name: string; pupil: boolean } | null;
    school: string;
  }
  let { door, account, school }: Props = $props();

  let code = $state("");
  let name = $state("");
  let lookedAfter = $state(false);
  let problem = $state("");
  let busy = $state(false);
  let joined = $state.raw<Joined>();
  const here = `?next=${location.pathname}`;

  async function join(event: SubmitEvent) {
    event.preventDefault();
    if (busy) return;
    [busy, problem] = [true, ""];
    try {
      const body = {
        code: door?.key ?? code,
        name: name.trim() || null,
        looked_after: lookedAfter,
      };
      joined = await data<Joined>(api.POST("/api/classes/join", { body }));
      if (!joined.card) location.assign(`/classes/${joined.id}/`);
    } catch (error) {
      problem = reason(error);
    }
    busy = false;
  }
</script>

<div class="sheet card">
  {#if joined?.card}
    <h1>You’re in</h1>
    <p>
      This is how you sign in next time. Write it down. If you lose it, your teacher has a copy.
    </p>
    <HandedCard card={joined.card} title={joined.title} />
    <a class="button primary large" href="/classes/{joined.id}/" {@attach (link) => link.focus()}>
      Go to my class<span class="icon arrow"></span>
    </a>
  {:else}
    {#if door}<p class="eyebrow">Join the class</p>{/if}
    <h1>{door?.title ?? "Join a class"}</h1>
    {#if school && !account}
      <a class="button primary large wraps" href="/account/school/{door ? here : ''}">
        Sign in with {school}
      </a>
      <p class="otherwise">or join without it</p>
    {/if}
    <form onsubmit={join} {@attach (form) => form.querySelector("input")?.focus()}>
      {#if !door}
        <div class="field">
          <label for="code">Class code</label>
          <input
            id="code"
            class="code"
            bind:value={code}
            required
            maxlength="20"
            autocomplete="off"
            autocapitalize="characters"
            spellcheck="false"
          />
        </div>
      {/if}
      {#if !account}
        <div class="field">
          <label for="name">Your name</label>
          <input
            id="name"
            bind:value={name}
            required
            maxlength="40"
            autocomplete="off"
            autocapitalize="words"
            aria-describedby="hint"
          />
          <p id="hint" class="helptext">First name and surname, as your teacher knows you.</p>
        </div>
      {:else if account.pupil}
        <label>
          <input type="checkbox" bind:checked={lookedAfter} />
          Let this class’s teachers look after my account: they can then see my login card, reset my password,
          and export or delete my data.
        </label>
      {/if}
      {#if problem}<p class="notice error" role="alert">{problem}</p>{/if}
      <button class={["button large", { primary: !school || account }]} aria-busy={busy}>
        <span class="clip">{account ? `Join as ${account.name}` : "Join"}</span>
      </button>
    </form>
    <p class="soft">
      {#if account}Not you? <a href="/account/logout/{here}">Sign out</a> first.
      {:else}Have a login card already? <a href="/account/login/{door ? here : ''}">Sign in</a> first.{/if}
    </p>
  {/if}
</div>

<style>
  .sheet,
  form {
    grid-template-columns: minmax(0, 1fr);
  }
</style>
