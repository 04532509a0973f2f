<!-- Key, metre and tempo, and where to look. -->
<script lang="ts">
  import { answer } from "../../api/answer.svelte";
  import { api } from "../../api/client";
  import Pill from "./Pill.svelte";
  import "./pills.css";
  import type { Choices, Filters } from "./types";

  interface Props {
    query: Filters;
    /** Whether to offer owners and collections. */
    places?: boolean;
  }
  let { query, places = true }: Props = $props();
  const id = $props.id();

  const KEYS = "C C♯/D♭ D E♭ E F F♯/G♭ G A♭ A B♭ B".split(" ");
  const PACES = { Slow: [undefined, 79], Walking: [80, 109], Lively: [110, 139], Fast: [140] };

  // Asked again as the person reaches for a filter, since songs may have arrived meanwhile.
  let round = $state(0);
  const choices = answer<Choices>()(
    () => ({ round }),
    () => api.GET("/api/search/choices"),
  );
  const metres = $derived([...(choices.value?.metres ?? []), query.metre ?? ""].filter(Boolean));
  const collections = $derived(choices.value?.collections ?? {});

  const { slowest, fastest } = $derived(query);
  const tempo = $derived(
    slowest && fastest
      ? `${slowest}–${fastest} bpm`
      : (slowest && `From ${slowest} bpm`) || (fastest && `Up to ${fastest} bpm`),
  );

  function setTempo(end: "slowest" | "fastest", { valueAsNumber }: HTMLInputElement) {
    query[end] = Math.min(Math.max(Math.round(valueAsNumber), 0), 999) || undefined;
  }
</script>

<div class="row" role="group" aria-label="Filters" onfocusin={() => round++}>
  <Pill
    label="Key"
    any="Any key"
    options={Object.fromEntries(KEYS.map((name) => [name.split("/")[0], `In ${name}`]))}
    bind:value={query.key}
  />
  <Pill
    label="Mode"
    any="Major or minor"
    options={{ major: "Major", minor: "Minor" }}
    bind:value={query.mode}
  />
  <Pill
    label="Metre"
    any="Any metre"
    options={Object.fromEntries(metres.map((metre) => [metre, `${metre} time`]))}
    bind:value={query.metre}
  />
  <button class={["pill row", { set: tempo }]} popovertarget={id}>
    {tempo || "Any tempo"}<span class="icon down"></span>
  </button>
  <div {id} class="menu" popover>
    {#each Object.entries({ "Any tempo": [], ...PACES }) as [name, [from, to]] (name)}
      <button
        popovertarget={id}
        popovertargetaction="hide"
        onclick={() => ([query.slowest, query.fastest] = [from, to])}
      >
        {name}
        {#if from || to}
          <small>
            {from && to ? `${from}–${to}` : from ? `${from} or more` : `Up to ${to}`} beats a minute
          </small>
        {/if}
      </button>
    {/each}
    <div class="row range soft">
      {#each [["slowest", "From"], ["fastest", "to"]] as const as [end, word] (end)}
        {word}
        <input
          type="number"
          min="1"
          max="999"
          aria-label="{end === 'slowest' ? 'Slowest' : 'Fastest'} tempo"
          value={query[end]}
          onchange={({ currentTarget }) => setTempo(end, currentTarget)}
        />
      {/each}
    </div>
  </div>
  {#if places}
    <Pill
      label="Whose songs"
      any="All songs"
      options={{ mine: "Mine", class: "From my classes", starters: "Starters" }}
      bind:value={query.whose}
    />
    {#if Object.keys(collections).length}
      <Pill
        label="Collection"
        any="Any collection"
        options={collections}
        bind:value={query.collection}
      />
    {/if}
  {/if}
</div>

<style>
  .range {
    padding: var(--s2) var(--s3);
    border-top: 1px solid var(--line);
    font-size: var(--small);
  }
  input {
    width: 4.6rem;
    min-height: 2.2rem;
  }
</style>
