<!-- The rules on which two styles differ most, and a student who takes some from each. -->
<script lang="ts">
  import { answer } from "../../api/answer.svelte";
  import { api } from "../../api/client";
  import type { Comparison, StyleSummary, Writing as Shape } from "../../api/types";
  import Answered from "../../ui/Answered.svelte";
  import Histogram from "../../views/Histogram.svelte";
  import type { Explorer } from "./explorer.svelte";
  import { ruleLink } from "./links";
  import Writing from "./Writing.svelte";

  let { explorer }: { explorer: Explorer } = $props();
  const ref = $derived(explorer.ref);

  const styles = answer<StyleSummary[]>()(
    () => ({}),
    () => api.GET("/api/styles"),
  );
  const others = $derived((styles.value ?? []).filter((s) => s.gathered && s.ref !== ref));
  const other = $derived(others.find((s) => s.ref === explorer.get("against")) ?? others.at(-1));
  const sides = $derived(other ? [explorer.style, other] : []);
  const comparison = answer<Comparison>()(
    () => other && { ref, other: other.ref },
    (path) => api.GET("/api/styles/{ref}/against/{other}", { params: { path } }),
  );

  /** The side that teaches each rule. They take turns until the person chooses. */
  let teachers = $derived(comparison.value?.differences.map((_, i) => i % 2) ?? []);
  let take = $state(0);
  const writing = answer<Shape>()(
    () => {
      const differences = (!comparison.busy && comparison.value?.differences) || [];
      const rule = differences.map(({ id }, i) => `${sides[teachers[i] ?? 0]?.ref}:${id}`);
      return rule.length ? { rule, take } : undefined;
    },
    (query) => api.GET("/api/student", { params: { query } }),
  );
</script>

{#if other}
  <label class="row">
    <h2>Where it differs most from</h2>
    <select
      value={other.ref}
      onchange={({ currentTarget }) => explorer.go({ against: currentTarget.value })}
    >
      {#each others as { ref, title } (ref)}<option value={ref}>{title}</option>{/each}
    </select>
  </label>
  <Answered answer={comparison}>
    {#snippet children({ note, differences })}
      {#if note}<p class="soft">{note}</p>{/if}
      <ol aria-label="Differences">
        {#each differences as { id, title, looks_at, sentence, bars, ordered, context }, i (id)}
          <li class="card">
            <div>
              <h2>{title}</h2>
              <small class="soft">{looks_at}</small>
            </div>
            <p>{sentence}</p>
            {#if context}<p class="soft">Given <b>{context.text}</b> → next comes:</p>{/if}
            <Histogram
              label={title}
              columns={bars.map(({ label, shares }) => ({ ...label, shares }))}
              {ordered}
              legend={sides.map(({ title }) => title)}
            />
            <footer class="row spread">
              <span>
                Hear it in
                {#each sides as side, which (side.ref)}
                  {which ? " or " : ""}<a href={ruleLink(side.ref, id, { context: context?.key })}>
                    {side.title}
                  </a>
                {/each}
              </span>
              <select
                aria-label="Who teaches {title}"
                value={teachers[i]}
                onchange={({ currentTarget }) =>
                  (teachers = teachers.with(i, currentTarget.selectedIndex))}
              >
                {#each sides as side, which (side.ref)}
                  <option value={which}>Teach it as in {side.title}</option>
                {/each}
              </select>
            </footer>
          </li>
        {/each}
      </ol>
      {#if differences.length}
        <section class="card stack" aria-label="The student">
          <header class="row spread">
            <div>
              <h2>A student of both</h2>
              <p class="soft">
                It knows only the rules above, each from the style that you choose.
              </p>
            </div>
            <button class="button" onclick={() => take++}>
              <span class="icon swap"></span>Write again
            </button>
          </header>
          <Writing {writing} title="A mixture of the two styles" />
        </section>
      {/if}
    {/snippet}
  </Answered>
{:else if styles.value}
  <div class="card empty">
    <h2>Nothing to compare with yet</h2>
    <p>The other styles are still being read. You can also <a href="/rules/">learn your own</a>.</p>
  </div>
{/if}

<style>
  ol {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--s4);
  }
  li {
    display: flex;
    flex-direction: column;
    gap: var(--s3);
  }
  footer {
    margin-top: auto;
    font-size: var(--small);
  }
  select {
    max-width: 100%;
  }
</style>
