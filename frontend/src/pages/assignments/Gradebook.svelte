<!-- Every pupil's grades, with the spread and the hardest rules of one assignment. -->
<script lang="ts">
  import { api, data } from "../../api/client";
  import { attempt } from "../../ui/toasts.svelte";
  import { watch } from "../classes/live.svelte";
  import { type Classroom, classPath } from "../classes/types";
  import Exports from "./Exports.svelte";
  import GradeCell from "./GradeCell.svelte";
  import Summary from "./Summary.svelte";
  import Table from "./Table.svelte";
  import { type Gradebook, type Results, within } from "./types";

  let { classroom }: { classroom: Classroom } = $props();
  let book = $state.raw<Gradebook>();
  let chosen = $state<string>();
  let summary = $state.raw<{ id: string; results: Results }>();
  const summarised = $derived(book?.assignments.find(({ id }) => id === summary?.id));

  async function refresh() {
    const call = api.GET("/api/classes/{class_id}/gradebook", classPath(classroom.id));
    const { assignments, rows } = (book = await data<Gradebook>(call));
    const graded = assignments.findLast((_, at) => rows.some((row) => row.standings[at]?.grade));
    const id = (assignments.find(({ id }) => id === chosen) ?? graded)?.id;
    if (!id) return (summary = undefined);
    const results = api.GET("/api/assignments/{assignment_id}/results", within(id));
    summary = { id, results: await data<Results>(results) };
  }

  $effect(() => void attempt(refresh));
  watch(() => classroom.id, ["assignments", "marks", "class"], refresh);
</script>

{#if book?.assignments.length && book.rows.length}
  <div class="stack">
    <div class="row spread">
      {#if summary}
        <select
          aria-label="Assignment to sum up"
          value={summary.id}
          onchange={({ currentTarget }) => ((chosen = currentTarget.value), attempt(refresh))}
        >
          {#each book.assignments as { id, title } (id)}<option value={id}>{title}</option>{/each}
        </select>
      {:else}
        <p class="soft">Grades appear here as work is handed in.</p>
      {/if}
      <Exports url="/api/classes/{classroom.id}/gradebook/download" />
    </div>
    {#if summary && summarised}<Summary facts={summarised} results={summary.results} />{/if}
    <Table label="Grades">
      <thead>
        <tr>
          <th scope="col">Pupil</th>
          {#each book.assignments as { id, title, points, released } (id)}
            <th scope="col">
              <a href="/assignments/{id}/#results">{title}</a>
              <small>out of {points} · {released ? "released" : "hidden from pupils"}</small>
            </th>
          {/each}
        </tr>
      </thead>
      <tbody>
        {#each book.rows as { person, name, standings } (person)}
          <tr>
            <th scope="row">{name}</th>
            {#each standings as standing, at (at)}<td><GradeCell {standing} staged /></td>{/each}
          </tr>
        {/each}
      </tbody>
    </Table>
  </div>
{:else if book}
  <div class="card empty">
    <h2>No grades yet</h2>
    <p>
      {book.assignments.length ? "Let some pupils join" : "Publish an assignment"}, and the grades
      will gather here, ready to export.
    </p>
  </div>
{/if}

<style>
  select {
    max-width: 100%;
  }
</style>
