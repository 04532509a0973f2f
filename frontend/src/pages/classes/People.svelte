<!-- A class's pupils and teachers, as a teacher sees them. -->
<script lang="ts">
  import Avatar from "../../ui/Avatar.svelte";
  import AddPupils from "./AddPupils.svelte";
  import type { Office } from "./office.svelte";
  import Pupil from "./Pupil.svelte";
  import Teachers from "./Teachers.svelte";
  import type { Classroom } from "./types";

  interface Props {
    classroom: Classroom;
    office: Office;
    showCode: () => void;
  }
  let { classroom, office, showCode }: Props = $props();

  const SEARCH_FROM = 24;
  let adding = $state(false);
  let chosen = $state<number>();
  let search = $state("");
  const pupils = $derived(office.people?.pupils ?? []);
  const found = $derived(
    pupils.filter((one) =>
      `${one.name} ${one.username}`.toLowerCase().includes(search.toLowerCase()),
    ),
  );
  const pupil = $derived(pupils.find(({ id }) => id === chosen));
</script>

{#if office.people}
  {#if pupils.length}
    <section class="card stack">
      <header class="row spread">
        <h2>Pupils</h2>
        <div class="row">
          {#if pupils.length >= SEARCH_FROM || search}
            <input
              type="search"
              aria-label="Find a pupil"
              placeholder="Find a pupil"
              bind:value={search}
            />
          {/if}
          <a class="button" href="/classes/{classroom.id}/cards/">
            <span class="icon printer"></span>Login cards
          </a>
          {#if !classroom.archived}
            <button class="button primary" onclick={() => (adding = true)}>
              <span class="icon user-plus"></span>Add pupils
            </button>
          {/if}
        </div>
      </header>
      <ul>
        {#each found as one (one.id)}
          <li>
            <button aria-label={one.name} aria-haspopup="dialog" onclick={() => (chosen = one.id)}>
              <Avatar id={one.id} name={one.name} />
              <span>
                <strong class="clip">{one.name}</strong>
                <small class="soft clip">
                  {one.signed_in ? one.username : "Has not signed in yet"}
                </small>
              </span>
            </button>
          </li>
        {:else}
          <li class="soft">Nobody has that name.</li>
        {/each}
      </ul>
      <p class="soft hint">
        Choose a pupil to see their login card, reset their password or remove them.
      </p>
    </section>
  {:else if !classroom.archived}
    <div class="cards ways">
      <div class="card empty">
        <span class="icon qr-code"></span>
        <h2>Let them join</h2>
        <p>Put the code on the board. Each pupil types it, or scans it, and gives their name.</p>
        <button class="button primary" onclick={showCode}>Show the class code</button>
      </div>
      <div class="card empty">
        <span class="icon users"></span>
        <h2>Or add your class list</h2>
        <p>Paste the names or choose a spreadsheet, then print a login card for each pupil.</p>
        <button class="button" onclick={() => (adding = true)}>Add pupils</button>
      </div>
    </div>
  {/if}
  <Teachers {classroom} {office} teachers={office.people.teachers} />
{/if}

{#if adding}<AddPupils {office} onclose={() => (adding = false)} />{/if}
{#if pupil}<Pupil {classroom} {office} {pupil} onclose={() => (chosen = undefined)} />{/if}

<style>
  ul {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(14rem, 1fr));
    gap: var(--s1);
    margin-inline: calc(-1 * var(--s2));
  }
  li button {
    display: flex;
    align-items: center;
    gap: var(--s3);
    width: 100%;
    padding: var(--s2);
    border-radius: var(--radius);
    line-height: 1.3;
  }
  li button:hover {
    background: var(--well);
  }
  li span {
    display: grid;
  }
  .hint {
    font-size: var(--small);
  }
  .ways {
    grid-template-columns: repeat(auto-fit, minmax(min(20rem, 100%), 1fr));
  }
  .empty > .icon {
    color: var(--soft);
    font-size: 2rem;
  }
</style>
