<!-- Which rules count as errors, which are only advice, and which are not mentioned. -->
<script lang="ts">
  import Choices from "../../../ui/Choices.svelte";
  import type { Plan, Workbench } from "../types";

  let { plan = $bindable(), bench }: { plan: Plan; bench: Workbench } = $props();

  const own = $derived(new Set(plan.steps.flatMap(({ checks }) => checks)));
  const rules = $derived([
    // A rule about a lone tune holds only in the steps that teach it.
    ...bench.laws.filter(({ id }) => bench.part_writing || own.has(id)),
    ...bench.rules
      .filter(({ id }) => own.has(id))
      .map(({ id, title }) => ({
        id,
        name: title,
        law: "A learned rule. In its own step, the rarest 2% of cases break it.",
        corpus: "",
      })),
  ]);
</script>

<section class="card" aria-label="What counts as an error">
  <h2>What counts as an error</h2>
  <p class="soft">
    An exercise is done when it has no errors. Advice is shown, but holds nobody back. A change here
    applies to work that has already been written.
  </p>
  <ul>
    {#each rules as { id, name, law, corpus } (id)}
      <li class="row">
        <div>
          <h3>{name}</h3>
          <small class="soft">{law} {corpus}</small>
        </div>
        <Choices
          label={name}
          options={{ error: "Error", advice: "Advice", off: "Off" }}
          bind:value={
            () => plan.marking[id] ?? (own.has(id) ? "error" : "off"),
            (marking) => (plan.marking[id] = marking)
          }
        />
      </li>
    {/each}
  </ul>
</section>

<style>
  p {
    margin: var(--s1) 0 var(--s3);
  }
  li {
    gap: var(--s2) var(--s4);
    padding: var(--s2) 0;
    border-top: 1px solid var(--line);

    > div:first-child {
      flex: 1 1 18rem;
      line-height: 1.3;
    }
  }
</style>
