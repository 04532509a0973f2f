<!-- The teacher's criteria, with a pupil's marks once they are released. -->
<script lang="ts">
  import { count } from "../../words";
  import type { Paper } from "./types";

  let { paper }: { paper: Paper } = $props();
</script>

<section class="card stack">
  <h2>What it is marked on</h2>
  <table>
    <tbody>
      {#each paper.items as { id, name, points } (id)}
        {const mark = $derived(paper.feedback[id])}
        <tr>
          <th scope="row">
            {name}
            {#if mark?.comment}<p class="soft">{mark.comment}</p>{/if}
          </th>
          <td>
            {#if mark}<b>{mark.points}</b> of
            {/if}{count(points, "point")}
          </td>
        </tr>
      {/each}
    </tbody>
  </table>
  {#if paper.facts.kind === "mashup"}
    <p class="soft">Your teacher listens and decides. The flow score plays no part.</p>
  {/if}
</section>

<style>
  td {
    white-space: nowrap;
  }
</style>
