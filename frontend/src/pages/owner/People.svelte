<!-- Everyone on the site, a page at a time. -->
<script lang="ts">
  import { answer } from "../../api/answer.svelte";
  import { api } from "../../api/client";
  import Answered from "../../ui/Answered.svelte";
  import Choices from "../../ui/Choices.svelte";
  import { count } from "../../words";
  import PersonSheet from "./PersonSheet.svelte";
  import PersonTile from "./PersonTile.svelte";
  import type { Overview, People, PeopleQuery, Person } from "./types";
  import { lastSeen } from "./wording";

  let { you, counts }: { you: number; counts: Overview["people"] } = $props();

  const CROWDS = {
    accounts: "All accounts",
    colleagues: "Colleagues",
    pupils: "Pupils",
    guests: "Guests",
    off: "Switched off",
  };
  const ORDERS = { name: "By name", recent: "Latest to sign in", storage: "Most stored" };

  let q = $state("");
  let crowd = $state<PeopleQuery["crowd"]>("accounts");
  let order = $state<PeopleQuery["order"]>("name");
  // It goes back to the first whenever the search changes.
  let page = $derived((void [q, crowd, order], 1));
  let changes = $state(0);
  let chosen = $state.raw<Person>();

  const found = answer<People>()(
    () => ({ query: { q, crowd, order, page }, counts, changes }),
    ({ query }) => api.GET("/api/owner/people", { params: { query } }),
  );
</script>

<section class="card stack">
  <div class="row spread">
    <Choices label="Whom to show" options={CROWDS} bind:value={crowd} />
    <div class="row find">
      <input
        type="search"
        aria-label="Find a person"
        placeholder="Find a name or username"
        maxlength="200"
        bind:value={q}
      />
      <select aria-label="Order" bind:value={order}>
        {#each Object.entries(ORDERS) as [value, label] (value)}<option {value}>
            {label}
          </option>{/each}
      </select>
    </div>
  </div>
  <Answered answer={found}>
    {#snippet children(shown)}
      {#if shown.total}
        <ul aria-label="People">
          {#each shown.people as person (person.id)}
            <li>
              <PersonTile
                {person}
                detail={order === "recent"
                  ? lastSeen(person)
                  : (person.username ?? lastSeen(person))}
                onclick={() => (chosen = person)}
              />
            </li>
          {/each}
        </ul>
        <footer class="row spread">
          <p class="soft" role="status">
            {count(shown.total, "person", "people")}. Choose someone to reset their password, change
            their role or switch them off.
          </p>
          {#if shown.pages > 1}
            <div class="row">
              <button
                class="button round"
                aria-label="Previous page"
                onclick={() => (page = shown.page - 1 || shown.pages)}
              >
                <span class="icon left"></span>
              </button>
              Page {shown.page} of {shown.pages}
              <button
                class="button round"
                aria-label="Next page"
                onclick={() => (page = (shown.page % shown.pages) + 1)}
              >
                <span class="icon right"></span>
              </button>
            </div>
          {/if}
        </footer>
      {:else}
        <div class="empty" role="status">
          <p>
            {#if q.trim()}
              Nobody under “{CROWDS[crowd]}” has that name. Try a part of it.
            {:else if crowd === "pupils"}
              No pupils yet. They get their accounts by joining a <a href="/classes/">class</a>.
            {:else if crowd === "guests"}
              No guests yet. A guest is someone who makes or joins a room without an account.
            {:else}
              Nobody is switched off. Switching someone off keeps them out, and keeps their work.
            {/if}
          </p>
        </div>
      {/if}
    {/snippet}
  </Answered>
</section>

{#if chosen}
  <PersonSheet
    initial={chosen}
    {you}
    onchange={() => changes++}
    onclose={() => (chosen = undefined)}
  />
{/if}

<style>
  .find {
    flex: 1 1 24rem;
    max-width: 30rem;
  }
  input {
    flex: 1;
  }
  ul {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(min(19rem, 100%), 1fr));
    gap: var(--s1) var(--s5);
    margin-inline: calc(-1 * var(--s2));
  }
  footer {
    font-size: var(--small);
  }
  .empty {
    min-height: 9rem;
  }
</style>
