<!-- An assignment's rules in a list, and the open one with its chart and rubric. -->
<script lang="ts">
  import { api } from "../../api/client";
  import { attempt } from "../../ui/toasts.svelte";
  import AddRule from "./AddRule.svelte";
  import RubricEditor from "./RubricEditor.svelte";
  import RuleChart from "./RuleChart.svelte";
  import type { Teaching } from "./teaching.svelte";

  let { teaching, at = $bindable() }: { teaching: Teaching; at: number } = $props();
  const { facts, rules: items } = $derived(teaching);
  const item = $derived(items[at] ?? items.at(-1));
  const path = $derived(teaching.path({ item_id: item?.id ?? 0 }));
  let adding = $state(false);

  async function move(position: number) {
    const call = { ...path, body: { position } };
    await teaching.send(() =>
      api.PUT("/api/assignments/{assignment_id}/items/{item_id}/position", call),
    );
    at = position;
  }

  function remove(call = path) {
    return teaching.send(() =>
      api.DELETE("/api/assignments/{assignment_id}/items/{item_id}", call),
    );
  }
</script>

{#snippet add()}
  <button class={["button", { primary: !item }]} onclick={() => (adding = true)}>
    <span class="icon plus"></span>Add rules
  </button>
{/snippet}

{#if item}
  {const open = $derived(items.indexOf(item))}
  <div class="both">
    <nav class="stack" aria-label="Rules">
      {#if !facts.published}{@render add()}{/if}
      <ol>
        {#each items as { id, key }, i (id)}
          <li>
            <button aria-current={i === open} onclick={() => (at = i)}>
              <b>{i + 1}</b>{key.title}
            </button>
          </li>
        {/each}
      </ol>
    </nav>
    <div class="stack">
      <section class="card stack">
        <header class="row spread">
          <h2>What pupils see of {item.name.toLowerCase()}</h2>
          {#if !facts.published}
            <span>
              {#each [["earlier", open - 1], ["later", open + 1]] as const as [way, to] (way)}
                <button
                  class="button quiet round"
                  aria-label="Move it {way}"
                  disabled={!items[to]}
                  onclick={() => attempt(() => move(to))}
                >
                  <span class="icon {way}"></span>
                </button>
              {/each}
              <button
                class="button quiet round"
                aria-label="Remove {item.name}"
                onclick={() => attempt(remove)}
              >
                <span class="icon trash"></span>
              </button>
            </span>
          {/if}
        </header>
        <RuleChart chart={item.chart} labels={facts.labels} />
      </section>
      <section class="card stack">
        <header>
          <h2>What it means</h2>
          <p class="soft">Hidden from a pupil for as long as they can hand in.</p>
        </header>
        <p>{item.key.explanation}</p>
        {#key item.id}<RubricEditor {teaching} {item} trial />{/key}
      </section>
    </div>
  </div>
{:else}
  <div class="card empty">
    <h2>No rules yet</h2>
    <p>Choose the histograms that the class will put into words.</p>
    {@render add()}
  </div>
{/if}

{#if adding}<AddRule {teaching} onclose={() => (adding = false)} />{/if}

<style>
  .both {
    display: grid;
    grid-template-columns: minmax(11rem, 1fr) minmax(0, 3fr);
    align-items: start;
    gap: var(--s4);

    @media (width < 40rem) {
      grid-template-columns: minmax(0, 1fr);
    }
  }
  li button {
    display: grid;
    grid-template-columns: 2ch 1fr;
    gap: var(--s3);
    width: 100%;
    padding: var(--s2) var(--s3);
    border-radius: var(--radius-small);
    font-size: var(--small);
    line-height: 1.3;

    &:hover {
      background: var(--well);
    }
    &[aria-current="true"] {
      background: var(--ink);
      color: var(--paper);
    }
  }
</style>
