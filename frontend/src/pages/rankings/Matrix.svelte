<!-- Who informs whom among the parts of the melody's own song. -->
<script lang="ts">
  import type { Matrix } from "../../api/types";
  import { signed } from "../../words";

  let { matrix }: { matrix: Matrix } = $props();
  const most = $derived(Math.max(0.01, ...matrix.bits.flat().map((bits) => bits ?? 0)));
</script>

<section class="card stack" aria-labelledby="matrix">
  <header>
    <h2 id="matrix">Who informs whom</h2>
    <p class="soft">
      In bars {matrix.bars.join("–")} of the melody’s own song: how much each part on the left gives away
      about each part along the top, in bits a beat. A dash is a pair that cannot be judged.
    </p>
  </header>
  <div class="scroller">
    <table>
      <thead>
        <tr>
          <td></td>{#each matrix.parts as name, j (j)}<th scope="col">{name}</th>{/each}
        </tr>
      </thead>
      <tbody>
        {#each matrix.bits as line, i (i)}
          <tr>
            <th scope="row">{matrix.parts[i]} →</th>
            {#each line as bits, j (j)}
              <td class={{ cell: i !== j }} style:--share="{(45 * Math.max(0, bits ?? 0)) / most}%">
                {i === j ? "" : bits === null ? "–" : signed(bits)}
              </td>
            {/each}
          </tr>
        {/each}
      </tbody>
    </table>
  </div>
</section>

<style>
  header p {
    max-width: 46rem;
    margin-top: var(--s1);
    font-size: 0.93rem;
  }
  .scroller {
    overflow-x: auto;
  }
  table {
    width: auto;
    border-collapse: separate;
    border-spacing: 3px;
    font-size: 0.9rem;
  }
  th,
  td {
    min-width: 5.5rem;
    padding: var(--s2);
    border: 0;
    text-align: center;
  }
  th {
    font-weight: 600;
  }
  [scope="row"] {
    text-align: right;
  }
  .cell {
    border-radius: 0.45rem;
    background: color-mix(in oklab, var(--texture) var(--share), var(--well));
  }
</style>
