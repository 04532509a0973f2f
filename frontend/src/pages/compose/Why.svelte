<!-- One note: what each component nominated, and why the winner won. -->
<script lang="ts">
  import { count, percent } from "../../words";
  import { colour, title } from "./components";
  import type { Explained, Step } from "./types";

  interface Props {
    tune: Explained;
    step: Step;
    index: number;
    onselect: (index: number) => void;
  }
  let { tune, step, index, onselect }: Props = $props();

  const { winner, nominees, limits, choices, peak, bar } = $derived(step);
  const rivals = $derived(nominees.filter(({ pitch }) => pitch !== winner.pitch));

  const verdict = $derived.by(() => {
    const surprise = `It would change the creative memory by ${percent(winner.change)}`;
    if (choices === 1) return "Only one note was left, so there was nothing to weigh.";
    if (!rivals.length) return `Every component wanted it, out of ${count(choices, "note")}.`;
    if (rivals.some(({ reward }) => reward === winner.reward))
      return `${surprise}, just as a rival would. It was ${title(winner.component)}'s turn to win.`;
    return `${surprise}. The composer likes about ${percent(peak)} best, so this appealed most.`;
  });
</script>

<section class="card stack" aria-label="Why this note">
  <header class="row spread">
    <h2>Why {winner.name}? <small class="soft">Note {index + 1}, in bar {bar}</small></h2>
    <span class="row">
      <button class="button round" aria-label="Previous note" onclick={() => onselect(index - 1)}>
        <span class="icon left"></span>
      </button>
      <button class="button round" aria-label="Next note" onclick={() => onselect(index + 1)}>
        <span class="icon right"></span>
      </button>
    </span>
  </header>
  <p>
    {#if limits.length}It had to {new Intl.ListFormat("en-GB").format(limits)}.{/if}
    <strong>{verdict}</strong>
  </p>
  <table>
    <thead class="eyebrow">
      <tr><th>Component</th><th>Wanted</th><th>Surprise</th><th>Appeal</th></tr>
    </thead>
    <tbody>
      {#each tune.components as { name, about } (name)}
        {const nominee = $derived(nominees.find(({ component }) => component === name))}
        <tr class={{ won: name === winner.component }} style:--kind={colour(name)}>
          <th scope="row" title={about}>
            <b>{title(name)}</b>
            <small class="soft clip">{nominee?.why ?? "Had no wish here"}</small>
          </th>
          <td>
            <b>{nominee?.name ?? "–"}</b>
            {#if name === winner.component}<span class="badge">won</span>{/if}
          </td>
          <td>{nominee ? (nominee.change === 1 ? "all new" : percent(nominee.change)) : ""}</td>
          <td>
            {#if nominee}
              <span class="appeal" role="img" aria-label={percent(nominee.reward)}>
                <span style:width={percent(nominee.reward)}></span>
              </span>
            {/if}
          </td>
        </tr>
      {/each}
    </tbody>
  </table>
  <small class="soft">
    Surprise is how much a note would teach the composer. Too little is dull and too much is noise,
    so appeal is highest in between. The knob moves that point.
  </small>
</section>

<style>
  section {
    gap: var(--s2);
  }
  h2 small {
    margin-left: var(--s2);
    font: var(--small) var(--text);
    letter-spacing: 0;
  }
  /* Room for the longest, so that the table stays still while the tune plays. */
  p {
    min-height: 4.5em;
    font-size: 0.93rem;
  }
  table {
    table-layout: fixed;
    font-size: 0.93rem;
  }
  th,
  td {
    padding: var(--s1) var(--s2);
    text-align: left;
  }
  thead th {
    width: 5.6rem;
    border: 0;

    &:first-child {
      width: auto;
    }
  }
  tbody th {
    border-left: 4px solid var(--kind);
    line-height: 1.3;
  }
  tbody small {
    display: block;
  }
  .won {
    background: color-mix(in oklab, var(--kind) 12%, var(--card));
  }
  .badge {
    padding: 0 0.4em;
    border-radius: 1rem;
    background: var(--ink);
    color: var(--paper);
    font-size: 0.72rem;
    font-weight: 700;
  }
  .appeal,
  .appeal span {
    display: block;
    height: 0.5rem;
    border-radius: 1rem;
    background: var(--line);
  }
  .appeal span {
    background: var(--kind);
  }
</style>
