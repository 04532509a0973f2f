<!-- The open invitations, whoever sent them, and a way to make another. -->
<script lang="ts">
  import { api, data } from "../../api/client";
  import CopyLink from "../../ui/CopyLink.svelte";
  import { attempt } from "../../ui/toasts.svelte";
  import type { Invitation } from "./types";
  import { span } from "./wording";

  let invitations = $state.raw<Invitation[]>();
  let label = $state("");
  let shown = $state<number>(); // the one whose link is on show
  let heading: HTMLElement;

  function load(call: Parameters<typeof data<Invitation[]>>[0]) {
    return attempt(async () => (invitations = await data<Invitation[]>(call)));
  }
  void load(api.GET("/api/owner/invitations"));

  async function invite(event: SubmitEvent) {
    event.preventDefault();
    const problem = await load(api.POST("/api/owner/invitations", { body: { label } }));
    if (!problem) [label, shown] = ["", invitations?.find(({ link }) => link)?.id];
  }

  function withdraw(invitation_id: number) {
    heading.focus(); // since the button is about to go
    const params = { path: { invitation_id } };
    return load(api.DELETE("/api/owner/invitations/{invitation_id}", { params }));
  }
</script>

<div class="halves">
  <form class="card stack" onsubmit={invite}>
    <h2>Invite a colleague</h2>
    <p class="soft">
      Each link makes one account, which can teach classes and invite others. Pupils get in with
      their <a href="/classes/">class’s code</a> instead.
    </p>
    <div class="field">
      <label for="label">Who is it for?</label>
      <input id="label" bind:value={label} required maxlength="60" autocomplete="off" />
    </div>
    <button class="button primary"><span class="icon user-plus"></span>Make an invitation</button>
  </form>
  <section class="card stack">
    <h2 bind:this={heading} tabindex="-1">Waiting to be used</h2>
    {#if invitations?.length === 0}
      <p class="soft">None. Invitations that you or your colleagues make will wait here.</p>
    {/if}
    <ul class="stack">
      {#each invitations ?? [] as { id, label, sender, expires, link } (id)}
        <li class="stack">
          <div class="row">
            <div class="who">
              <strong class="clip">{label}</strong>
              <small class="soft">
                From {sender} · {span((Date.parse(expires) - Date.now()) / 1000)} left
              </small>
            </div>
            {#if link}
              <button
                class="button small"
                aria-label="Show the link for {label}"
                aria-expanded={shown === id}
                onclick={() => (shown = shown === id ? undefined : id)}
              >
                Link
              </button>
            {/if}
            <button
              class="button small quiet"
              aria-label="Withdraw the invitation for {label}"
              onclick={() => withdraw(id)}
            >
              Withdraw
            </button>
          </div>
          {#if link && shown === id}<CopyLink path={link} label="Link for {label}" />{/if}
        </li>
      {/each}
    </ul>
  </section>
</div>

<style>
  .halves {
    display: grid;
    grid-template-columns: minmax(0, 2fr) minmax(0, 3fr);
    align-items: start;
    gap: var(--s3);

    @media (width < 46rem) {
      grid-template-columns: minmax(0, 1fr);
    }
  }
  li {
    gap: var(--s2);
  }
  li + li {
    padding-top: var(--s4);
    border-top: 1px solid var(--line);
  }
  .who {
    display: grid;
    flex: 1;
    line-height: 1.3;
  }
</style>
