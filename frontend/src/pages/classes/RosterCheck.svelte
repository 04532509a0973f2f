<!-- What was found in a class list. Each name can be mended or left out. -->
<script lang="ts">
  import { count } from "../../words";
  import type { Roster, RosterChoice } from "./types";

  interface Props {
    roster: Roster;
    busy: boolean;
    onchoose: (choice: RosterChoice) => void;
    onback: () => void;
    onadd: (names: string[]) => void;
  }
  let { roster, busy, onchoose, onback, onadd }: Props = $props();

  /** What needs a look comes first, and what needs nothing last. */
  const urgency = ({ status, note }: Roster["entries"][number]) =>
    status === "present" ? -1 : note ? 1 : 0;

  const rows = $derived.by(() => {
    const editable = $state(
      [...roster.entries]
        .sort((a, b) => urgency(b) - urgency(a))
        .map((entry) => ({ ...entry, ticked: entry.status === "new" })),
    );
    return editable;
  });
  const names = $derived(
    rows.filter((row) => row.ticked && row.name.trim()).map((row) => row.name),
  );
  const present = $derived(rows.filter((row) => row.status === "present").length);
  const leftOut = $derived(rows.length - present - names.length);

  const ALPHABETS = {
    utf_8: "Unicode",
    cp1252: "Western European",
    cp1250: "Central European",
    cp1254: "Turkish",
    cp1257: "Baltic",
    mac_roman: "From an older Mac",
    cp1251: "Cyrillic",
    cp1253: "Greek",
    cp1255: "Hebrew",
    cp1256: "Arabic",
    gb18030: "Simplified Chinese",
    big5: "Traditional Chinese",
    cp932: "Japanese",
    cp949: "Korean",
  };

  function choose(given: number, family: number, alphabet = roster.alphabet) {
    onchoose({ sheet: roster.sheet, given, family, alphabet });
  }
</script>

{#snippet columns()}
  {#each roster.columns as label, place (place)}<option value={place}>{label}</option>{/each}
{/snippet}

{#if roster.sheets.length > 1 || roster.columns.length > 1}
  <div class="row where">
    {#if roster.sheets.length > 1}
      <div class="field">
        <label for="sheet">Sheet</label>
        <select id="sheet" bind:value={() => roster.sheet, (sheet) => onchoose({ sheet })}>
          {#each roster.sheets as sheet (sheet)}<option>{sheet}</option>{/each}
        </select>
      </div>
    {/if}
    {#if roster.columns.length > 1}
      <div class="field">
        <label for="given">Names</label>
        <select id="given" bind:value={() => roster.given, (given) => choose(given, roster.family)}>
          {@render columns()}
        </select>
      </div>
      <div class="field">
        <label for="family">Surnames</label>
        <select
          id="family"
          bind:value={() => roster.family, (family) => choose(roster.given, family)}
        >
          <option value={-1}>In the same column</option>
          {@render columns()}
        </select>
      </div>
      {#if roster.family >= 0}
        <button class="button" onclick={() => choose(roster.family, roster.given)}>
          <span class="icon swap"></span>Swap
        </button>
      {/if}
    {/if}
  </div>
{/if}
{#if roster.alphabet}
  <label class="notice row spread">
    If any letters look wrong, try another alphabet.
    <select
      bind:value={
        () => roster.alphabet, (alphabet) => choose(roster.given, roster.family, alphabet)
      }
    >
      {#each Object.entries(ALPHABETS) as [value, name] (value)}<option {value}>
          {name}
        </option>{/each}
    </select>
  </label>
{/if}
{#if roster.guessed}
  <p class="notice">No heading says which column has the names, so check that they read rightly.</p>
{/if}

<ul>
  {#each rows as row (row.row)}
    <li>
      <input
        type="checkbox"
        aria-label="Add {row.name}"
        disabled={row.status === "present"}
        bind:checked={row.ticked}
      />
      <input
        aria-label="Name in row {row.row}"
        maxlength="40"
        disabled={row.status === "present"}
        class={{ soft: !row.ticked }}
        bind:value={row.name}
      />
      <small class="soft">{row.note}</small>
    </li>
  {:else}
    <li class="soft">There are no names there.</li>
  {/each}
</ul>

<div class="row spread">
  <span class="soft" role="status">
    {[present && `${present} already in the class`, leftOut && `${leftOut} left out`]
      .filter(Boolean)
      .join(" · ")}
  </span>
  <div class="row">
    <button class="button" onclick={onback}>Back</button>
    <button class="button primary" disabled={busy || !names.length} onclick={() => onadd(names)}>
      Add {count(names.length, "pupil")}
    </button>
  </div>
</div>

<style>
  .where {
    align-items: end;
  }
  .where .field {
    flex: 1 1 8rem;
    min-width: 0;
  }
  ul {
    min-height: 3rem;
    overflow-y: auto;
    padding: var(--s1);
    border-block: 1px solid var(--line);
  }
  li:has(input) {
    display: grid;
    grid-template-columns: auto 3fr 2fr;
    align-items: center;
    gap: var(--s2);
  }
  [type="checkbox"] {
    width: 1.2rem;
    height: 1.2rem;
  }
  li input:not([type], :hover, :focus) {
    border-color: transparent;
  }
</style>
