<!-- What takes up the database, who stores most, and backups. -->
<script lang="ts">
  import { answer } from "../../api/answer.svelte";
  import { api } from "../../api/client";
  import Answered from "../../ui/Answered.svelte";
  import { count } from "../../words";
  import PersonSheet from "./PersonSheet.svelte";
  import PersonTile from "./PersonTile.svelte";
  import Shares from "./Shares.svelte";
  import type { Overview, Person, Storage } from "./types";
  import { ago, bytes, sum } from "./wording";

  let { you, overview }: { you: number; overview: Overview } = $props();
  const { disk, backup } = $derived(overview);
  let changes = $state(0);
  let chosen = $state.raw<Person>();
  const measured = answer<Storage>()(
    () => ({ changes }),
    () => api.GET("/api/owner/storage"),
  );
</script>

<Answered answer={measured}>
  {#snippet children({ database, kinds, built_in, largest })}
    <div class="cards">
      <section class="card stack">
        <h2>{bytes(database)} in the database</h2>
        <Shares sizes={{ ...kinds, "Everything else": database - sum(kinds) }} />
        <p class="soft">
          The starter pieces and built-in styles take {bytes(built_in)} of this.
          {#if database > sum(kinds)}“Everything else” is accounts, answers, indexes and space that
            will be used again.{/if}
        </p>
        <p>
          {#if disk}
            The disk has <strong>{bytes(disk.free)} free</strong> of {bytes(disk.total)}, which is
            room for {count(Math.floor(disk.free / database), "more copy", "more copies")} of it.
          {:else}
            PostgreSQL does not say how much of its disk is free, so watch that where it runs.
          {/if}
        </p>
      </section>
      <section class="card stack most">
        <h2>Who stores most</h2>
        <ul>
          {#each largest as person (person.id)}
            <li>
              <PersonTile
                {person}
                detail={person.username ?? ""}
                onclick={() => (chosen = person)}
              />
            </li>
          {:else}
            <li class="soft none">Nobody has stored anything yet.</li>
          {/each}
        </ul>
      </section>
      <section class="card stack">
        <h2>Backups</h2>
        <p>
          {#if backup}
            The last was made <strong>{ago(backup.made)}</strong>, and takes {bytes(backup.size)}.
          {:else}
            <strong>There has been no backup yet.</strong>
          {/if}
          A backup holds everyone’s work and the site’s secret key, so keep it somewhere safe, away from
          this disk.
          <code>motet restore</code> brings it back.
        </p>
        <div class="row">
          <a class="button primary" href="/api/owner/backup" download>
            <span class="icon download"></span>Download a backup
          </a>
          <small class="soft">People can go on working meanwhile.</small>
        </div>
      </section>
    </div>
  {/snippet}
</Answered>

{#if chosen}
  <PersonSheet
    initial={chosen}
    {you}
    onchange={() => changes++}
    onclose={() => (chosen = undefined)}
  />
{/if}

<style>
  .cards {
    grid-template-columns: minmax(0, 3fr) minmax(0, 2fr);

    @media (width < 46rem) {
      grid-template-columns: minmax(0, 1fr);
    }
  }
  .most {
    grid-row: span 2;
  }
  ul {
    margin-inline: calc(-1 * var(--s2));
  }
  .none {
    padding-inline: var(--s2);
  }
  p.soft {
    font-size: var(--small);
  }
</style>
