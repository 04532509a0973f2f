<!-- One assignment's results: the class as a whole, and then pupil by pupil. -->
<script lang="ts">
  import { count } from "../../words";
  import Exports from "./Exports.svelte";
  import GradeCell from "./GradeCell.svelte";
  import Pupil from "./Pupil.svelte";
  import StandingTags from "./StandingTags.svelte";
  import Summary from "./Summary.svelte";
  import Table from "./Table.svelte";
  import type { Teaching } from "./teaching.svelte";

  let { teaching }: { teaching: Teaching } = $props();
  const { facts, results } = $derived(teaching);
  let chosen = $state<number>();
  const pupil = $derived(results?.pupils.find(({ person }) => person === chosen));
</script>

{#if results?.pupils.length}
  {const { pupils } = $derived(results)}
  <div class="row spread">
    <p>
      <b>{pupils.filter(({ receipts }) => receipts.length).length}</b> of
      {count(pupils.length, "pupil")} handed in.
    </p>
    <Exports url="/api/assignments/{facts.id}/results/download" />
  </div>
  <Summary {facts} {results} />
  <Table label="Pupils">
    <thead>
      <tr>
        <th scope="col">Pupil</th>
        <th scope="col">Work</th>
        <th scope="col">Points, out of {facts.points}</th>
        <th scope="col"><span class="unseen">More</span></th>
      </tr>
    </thead>
    <tbody>
      {#each pupils as { person, name, standing } (person)}
        <tr>
          <th scope="row">{name}</th>
          <td><span class="row"><StandingTags {standing} /></span></td>
          <td><GradeCell {standing} /></td>
          <td>
            <span class="row end">
              {const verb = $derived(
                standing.attempts || !standing.due ? "Open" : "Give more time",
              )}
              <button
                class="button quiet"
                aria-label="{verb}: {name}"
                onclick={() => (chosen = person)}
              >
                {verb}<span class="icon right"></span>
              </button>
            </span>
          </td>
        </tr>
      {/each}
    </tbody>
  </Table>
{:else if results}
  <div class="card empty">
    <h2>Nobody has joined yet</h2>
    <p>The assignment is published, and pupils will find it as soon as they join the class.</p>
  </div>
{/if}

{#if pupil}<Pupil {teaching} {pupil} onclose={() => (chosen = undefined)} />{/if}
