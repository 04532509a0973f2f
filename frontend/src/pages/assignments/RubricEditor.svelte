<!-- A rule's rubric, for its teacher to change. Every change regrades the class's answers. -->
<script lang="ts">
  import { answer } from "../../api/answer.svelte";
  import { api } from "../../api/client";
  import { attempt } from "../../ui/toasts.svelte";
  import { count } from "../../words";
  import Ideas from "./Ideas.svelte";
  import MarkedText from "./MarkedText.svelte";
  import Prose from "./Prose.svelte";
  import type { Teaching } from "./teaching.svelte";
  import type { Idea, MarkedAnswer, Rule } from "./types";
  import { letter } from "./wording";

  const MOST_IDEAS = 6;

  interface Props {
    teaching: Teaching;
    item: Rule;
    /** With the claims to edit, and a box in which to try an answer. */
    trial?: boolean;
  }
  let { teaching, item, trial = false }: Props = $props();
  const { ideas, edition } = $derived(item.key);
  const draft = $derived(!teaching.facts.published);
  let text = $state("");

  const tried = answer<MarkedAnswer>()(
    () => (text.trim() ? { text, edition } : undefined),
    ({ text }) =>
      api.GET("/api/assignments/{assignment_id}/items/{item_id}/trial", {
        params: { ...teaching.path({ item_id: item.id }).params, query: { text } },
      }),
  );

  /** The change is worked out when its turn comes, so that quick ones build on each other. */
  function save(change: (ideas: Idea[]) => Idea[], item_id = item.id) {
    return teaching.send(() => {
      const { ideas, edition } = (teaching.rules.find(({ id }) => id === item_id) ?? item).key;
      const call = { ...teaching.path({ item_id }), body: { ideas: change(ideas), edition } };
      return api.PUT("/api/assignments/{assignment_id}/items/{item_id}/rubric", call);
    });
  }

  function edit(at: number, change: (idea: Idea) => Partial<Idea>) {
    return save((ideas) =>
      ideas.map((idea, i) => (i === at ? { ...idea, ...change(idea) } : idea)),
    );
  }

  async function addKeyword(at: number, input: HTMLInputElement) {
    const typed = input.value.trim();
    if (!typed) return;
    await edit(at, ({ keywords }) => ({ keywords: [...keywords, typed] }));
    if (input.value.trim() === typed) input.value = "";
  }

  function removeKeyword(at: number, keyword: string) {
    const without = (idea: Idea) => ({ keywords: idea.keywords.filter((k) => k !== keyword) });
    void attempt(() => edit(at, without));
  }
</script>

{#snippet claim(idea: Idea, at: number)}
  <div class="claim">
    <Prose
      rows={1}
      aria-label="Idea {letter(at)}"
      placeholder="What a good answer says"
      value={idea.claim}
      onchange={({ currentTarget: { value } }) => attempt(() => edit(at, () => ({ claim: value })))}
    />
    <input
      type="number"
      aria-label="Points for idea {letter(at)}"
      min="0.5"
      step="0.5"
      disabled={!draft}
      value={idea.points}
      onchange={({ currentTarget: { value } }) =>
        attempt(() => edit(at, () => ({ points: +value })))}
    />
    {#if draft && ideas.length > 1}
      <button
        class="button quiet round"
        aria-label="Remove idea {letter(at)}"
        onclick={() => attempt(() => save((ideas) => ideas.toSpliced(at, 1)))}
      >
        <span class="icon trash"></span>
      </button>
    {/if}
  </div>
{/snippet}

<Ideas {ideas} heading={trial ? claim : undefined} verb="Remove" onpress={removeKeyword}>
  {#snippet more(at)}
    <input
      class="another"
      aria-label="Add a keyword to idea {letter(at)}"
      placeholder="+ keyword"
      maxlength="120"
      onchange={({ currentTarget }) => attempt(() => addKeyword(at, currentTarget))}
    />
  {/snippet}
</Ideas>

{#if trial}
  {#if draft && ideas.length < MOST_IDEAS}
    <div>
      <button
        class="button"
        onclick={() =>
          attempt(() => save((all) => [...all, { claim: "", keywords: [], points: 1 }]))}
      >
        <span class="icon plus"></span>Another idea
      </button>
    </div>
  {/if}
  <p class="notice">
    Any one keyword earns its idea’s points. Write keywords as you would say them: “no parallel
    fifths”, “to the tonic”, “thirds or sixths are common”. Synonyms, slips and forms such as “P5”
    are allowed for.
  </p>
  <div class="field">
    <label for="trial">Try an answer</label>
    <Prose id="trial" rows={1} placeholder="Type what a pupil might" bind:value={text} />
  </div>
  {#if tried.value}
    <div class="stack" role="status">
      <MarkedText answer={tried.value} />
      <b>It would earn {tried.value.suggested} of {count(item.points, "point")}.</b>
    </div>
  {/if}
{/if}

<style>
  .claim {
    display: flex;
    align-items: baseline;
    gap: var(--s2);

    input {
      flex: none;
      width: 4.5rem;
    }
    button {
      align-self: start;
    }
  }
  .another {
    flex: 1 1 7rem;
    max-width: 14rem;
    min-height: 2rem;
    border-style: dashed;
    border-radius: 1rem;
    font-size: var(--small);
  }
</style>
