<!-- The way into a class, large enough for a projector, with the names of those who are in. -->
<script lang="ts">
  import Reach from "../../ui/Reach.svelte";
  import { attempt } from "../../ui/toasts.svelte";
  import { count } from "../../words";
  import { type Office, spaced, typed } from "./office.svelte";
  import type { Classroom, Door } from "./types";

  interface Props {
    classroom: Classroom;
    office: Office;
    door: Door;
    onclose: () => void;
  }
  let { classroom, office, door, onclose }: Props = $props();
  let dialog: HTMLDialogElement;
  let chosen = $state(0);
  const address = $derived(door.addresses[chosen % door.addresses.length]);
  const arrived = $derived(
    (office.people?.pupils ?? [])
      .filter((pupil) => pupil.signed_in)
      .sort((a, b) => Date.parse(b.signed_in ?? "") - Date.parse(a.signed_in ?? "")),
  );

  $effect(() => dialog.showModal());
</script>

<dialog bind:this={dialog} aria-label="Join {classroom.title}" {onclose}>
  <header class="row spread">
    <h2 class="clip">Join {classroom.title}</h2>
    <div class="row">
      <button class="button" onclick={() => attempt(() => office.lock(!door.locked))}>
        <span class="icon {door.locked ? 'lock-open' : 'lock'}"></span>
        {door.locked ? "Unlock" : "Lock"}
      </button>
      <button
        class="button"
        title="The old code stops working"
        onclick={() => attempt(() => office.resetCode())}
      >
        <span class="icon refresh-cw"></span>New code
      </button>
      <!-- svelte-ignore a11y_autofocus -->
      <button class="button primary" autofocus onclick={() => dialog.close()}>Done</button>
    </div>
  </header>
  <Reach site={door} subject="This address works" />

  {#if door.locked}
    <div class="empty locked">
      <span class="icon lock"></span>
      <h2>Joining is locked</h2>
      <p>Nobody new can get in, even with the code. Pupils who have joined sign in as usual.</p>
    </div>
  {:else if address}
    <div class="ways">
      <div>
        <p class="soft">Go to</p>
        <p class="address">{typed(address.origin)}/join</p>
        <p class="soft">and type the code</p>
        <p class="big" data-testid="class-code">{spaced(door.code)}</p>
        {#if door.addresses.length > 1}
          <button class="button quiet soft" onclick={() => chosen++}>
            Not loading for them? Try this computer’s other address
          </button>
        {/if}
      </div>
      <figure>
        <a href={address.link} tabindex="-1">
          <img src={address.qr} alt="QR code to join the class" />
        </a>
        <figcaption class="soft">or scan this</figcaption>
      </figure>
    </div>
  {/if}

  <footer class="row">
    <strong role="status">
      {arrived.length ? `${count(arrived.length, "pupil")} in` : "Names appear here as pupils join"}
    </strong>
    {#each arrived.slice(0, 40) as pupil (pupil.id)}<span class="name">{pupil.name}</span>{/each}
  </footer>
</dialog>

<style>
  dialog {
    display: flex;
    flex-direction: column;
    gap: var(--s4);
    width: 100vw;
    max-width: none;
    height: 100dvh;
    max-height: none;
    padding: var(--s5) clamp(var(--s4), 4vw, 5rem);
    border: 0;
    background: var(--paper);
    color: inherit;
  }
  h2 {
    font-size: clamp(1.5rem, 3vw, 3rem);
    line-height: 1.3;
  }
  .ways {
    display: flex;
    flex: 1;
    flex-wrap: wrap;
    place-content: center space-around;
    align-items: center;
    gap: var(--s5);
    font-size: clamp(1.1rem, 2.2vw, 2.6rem);
  }
  .ways > div {
    min-width: 0;
  }
  .address {
    margin-bottom: 1em;
    font-size: 1.8em;
    font-weight: 700;
    line-height: 1.2;
  }
  .big {
    font-size: clamp(2.6rem, 8vw, 12rem);
    font-weight: 800;
    letter-spacing: 0.05em;
    line-height: 1.1;
    white-space: nowrap;
  }
  figure {
    text-align: center;
  }
  img {
    display: block;
    width: min(52vh, max(32vw, 20rem), 86vw);
    border-radius: var(--radius-large);
  }
  .locked {
    flex: 1;
  }
  .locked .icon {
    font-size: 4rem;
  }
  footer {
    align-content: start;
    min-height: 5rem;
    font-size: clamp(1rem, 1.3vw, 1.5rem);
  }
  .name {
    padding: 0.1em 0.7em;
    border-radius: 2rem;
    background: var(--well);
  }
</style>
