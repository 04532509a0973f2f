<!-- Browses any style's rules, and adds those that the teacher picks. -->
<script lang="ts">
  import { answer } from "../../api/answer.svelte";
  import { api } from "../../api/client";
  import type { components } from "../../api/schema";
  import type { RuleHistogram } from "../../api/types";
  import Answered from "../../ui/Answered.svelte";
  import Choices from "../../ui/Choices.svelte";
  import Dialog from "../../ui/Dialog.svelte";
  import { attempt } from "../../ui/toasts.svelte";
  import Histogram from "../../views/Histogram.svelte";
  import { count } from "../../words";
  import Given from "../rules/Given.svelte";
  import type { Teaching } from "./teaching.svelte";

  type Schemas = components["schemas"];

  let { teaching, onclose }: { teaching: Teaching; onclose: () => void } = $props();
  let ref = $state("chorales");
  let scope = $state<"chords" | "sequences" | "every">("chords");
  let search = $state("");
  let picked = $state<{ ref: string; rule: string; context?: string }>();
  let added = $state<string[]>([]);

  const styles = answer<Schemas["StyleSummary"][]>()(
    () => true,
    () => api.GET("/api/styles"),
  );
  const trace = answer<Schemas["TraceView"]>()(
    () => (scope === "every" ? undefined : { path: { ref }, query: { scope } }),
    (params) => api.GET("/api/styles/{ref}/trace", { params }),
  );
  const every = answer<Schemas["Node"][]>()(
    () => (scope === "every" ? { path: { ref } } : undefined),
    (params) => api.GET("/api/styles/{ref}/partitions", { params }),
  );
  const rules = $derived(
    (trace.value?.steps ?? every.value ?? []).filter(({ title }) =>
      search.split(" ").every((word) => title.toLowerCase().includes(word.toLowerCase())),
    ),
  );
  const histogram = answer<RuleHistogram>()(
    () =>
      picked && {
        path: { ref: picked.ref, rule: picked.rule },
        query: { context: picked.context },
      },
    (params) => api.GET("/api/styles/{ref}/rules/{rule}", { params }),
  );

  /** What is on show, which may lag behind what was picked. */
  const shown = $derived(
    histogram.value &&
      histogram.question && {
        style: histogram.question.path.ref,
        rule: histogram.value.rule.id,
        context: histogram.value.context?.key ?? "all",
      },
  );

  async function add(body = shown) {
    if (!body) return;
    const call = { ...teaching.path(), body };
    await teaching.send(() => api.POST("/api/assignments/{assignment_id}/rules", call));
    added.push(JSON.stringify(body));
  }
</script>

<Dialog title="Add rules" wide {onclose}>
  <div class="row">
    <select aria-label="Style" bind:value={ref}>
      {#each styles.value?.filter(({ gathered }) => gathered) ?? [] as style (style.ref)}
        <option value={style.ref}>{style.title}</option>
      {/each}
    </select>
    <Choices
      label="Which rules"
      options={{
        chords: "One at a time",
        sequences: "What follows",
        every: "Every feature",
      }}
      bind:value={scope}
    />
    <input type="search" aria-label="Search the rules" placeholder="Search" bind:value={search} />
  </div>
  <div class="both">
    <ul aria-label="Rules to choose from">
      {#each rules as { id, title } (id)}
        <li>
          <button aria-current={picked?.rule === id} onclick={() => (picked = { ref, rule: id })}>
            {title}
          </button>
        </li>
      {:else}
        <li class="soft">
          {trace.problem || every.problem || (search && "No rule has those words.")}
        </li>
      {/each}
    </ul>
    <div class="rule">
      {#if !picked}<div class="empty"><p>Press a rule to see its histogram.</p></div>{/if}
      <Answered answer={histogram}>
        {#snippet children(found)}
          <p><b>{found.rule.title}.</b> {found.sentence}</p>
          {#if found.contexts.length}
            <Given
              {found}
              raw={false}
              onchoose={(context) => picked && (picked.context = context)}
            />
          {/if}
          <Histogram
            label={found.heading}
            columns={found.bars.map(({ label, share }) => ({ ...label, shares: [share] }))}
            ordered={found.ordered}
          />
        {/snippet}
      </Answered>
    </div>
  </div>
  <div class="row spread">
    <span class="soft" role="status">The assignment has {count(teaching.facts.size, "rule")}.</span>
    <span class="row">
      {const has = $derived(added.includes(JSON.stringify(shown)))}
      <button class="button" onclick={onclose}>Done</button>
      <button class="button primary" disabled={!shown || has} onclick={() => attempt(add)}>
        <span class="icon {has ? 'check' : 'plus'}"></span>{has ? "Added" : "Add this rule"}
      </button>
    </span>
  </div>
</Dialog>

<style>
  [type="search"] {
    flex: 1 1 6rem;
  }
  .both {
    display: grid;
    grid-template-columns: minmax(9rem, 1fr) minmax(0, 2.4fr);
    gap: var(--s4);
    height: min(26rem, 52vh);

    > * {
      padding: 4px;
      overflow-y: auto;
    }
  }
  li button {
    width: 100%;
    padding: var(--s2) var(--s3);
    border-radius: var(--radius-small);
    font-size: var(--small);
    line-height: 1.3;

    &:hover,
    &[aria-current="true"] {
      background: var(--well);
    }
    &[aria-current="true"] {
      font-weight: 700;
    }
  }
</style>
