<!-- How a class did on one assignment: the spread of its grades, and what it found hardest. -->
<script lang="ts">
  import Histogram from "../../views/Histogram.svelte";
  import { count } from "../../words";
  import type { Facts, Results } from "./types";

  const MOST_BANDS = 11;
  const HARDEST = 5;

  let { facts, results }: { facts: Facts; results: Results } = $props();
  const grades = $derived(results.pupils.flatMap(({ standing }) => standing.grade ?? []));
  const points = $derived(grades.map((grade) => grade.points).toSorted((a, b) => a - b));
  const median = $derived(
    ((points[points.length >> 1] ?? 0) + (points[(points.length - 1) >> 1] ?? 0)) / 2,
  );
  const provisional = $derived(grades.filter((grade) => grade.unconfirmed).length);

  const bands = $derived.by(() => {
    const widths = [1, 2, 5, 10, 20, 50, 100, 200];
    const width = widths.find((each) => facts.points / each < MOST_BANDS) ?? facts.points / 10;
    return Array.from({ length: Math.floor(facts.points / width) + 1 }, (_, band) => {
      const [from, last] = [band * width, band * width === facts.points];
      return {
        key: String(band),
        text: width === 1 || last ? `${from}` : `${from}+`,
        detail: last ? "Full marks" : `From ${from} to under ${from + width}`,
        shares: [points.filter((each) => Math.floor(each / width) === band).length],
      };
    });
  });

  const hardest = $derived(
    results.items
      .flatMap(({ mean, ...item }, at) => (mean === null ? [] : { ...item, mean, at }))
      .toSorted((a, b) => a.mean / a.points - b.mean / b.points)
      .slice(0, HARDEST),
  );
</script>

{#if grades.length}
  <div class="both">
    <section class="card stack">
      <header>
        <h2>How the grades spread</h2>
        <p class="soft">
          The middle grade is {+median.toFixed(2)} of {facts.points}.
          {#if facts.pass_mark !== null}
            {grades.filter((grade) => grade.passed).length} of {count(grades.length, "pupil")} reached
            the pass mark of {facts.pass_mark}.
          {/if}
          {#if provisional}{count(provisional, "grade is", "grades are")} still provisional.{/if}
        </p>
      </header>
      <Histogram
        label="Pupils by grade"
        columns={bands}
        ordered
        counted={(n) => count(n, "pupil")}
      />
    </section>
    <section class="card stack">
      <header>
        <h2>The hardest {facts.kind === "rules" ? "rules" : "criteria"}</h2>
        <p class="soft">By the class’s average. These are the ones to go over together.</p>
      </header>
      <ol>
        {#each hardest as { id, name, mean, points, at } (id)}
          <li>
            <a href="/assignments/{facts.id}/#mark/{at + 1}">{at + 1}. {name}</a>
            <span class="soft">{+mean.toFixed(1)} of {points}</span>
            <span class="track"><span style:width="{(100 * mean) / points}%"></span></span>
          </li>
        {/each}
      </ol>
    </section>
  </div>
{/if}

<style>
  .both {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(24rem, 100%), 1fr));
    gap: var(--s4);
  }
  header p {
    margin-top: var(--s1);
    font-size: 0.93rem;
  }
  ol {
    display: grid;
    gap: var(--s3);
  }
  li {
    display: grid;
    grid-template-columns: 1fr auto;
    gap: var(--s1) var(--s4);
    font-size: 0.93rem;

    a:not(:hover) {
      text-decoration: none;
    }
  }
  .track {
    grid-column: span 2;
    border-radius: 1rem;
    background: var(--well);

    span {
      display: block;
      height: 0.45rem;
      border-radius: inherit;
      background: var(--texture);
    }
  }
</style>
