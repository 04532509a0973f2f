<!-- A score taken apart: against other pairs, by direction, by field, and by bar and note. -->
<script lang="ts">
  import type { Score } from "../../api/types";
  import { barName, percent, signed } from "../../words";

  let { score }: { score: Score } = $props();
  const { flow, fields } = $derived(score);

  const tables = $derived({
    "How it compares": [
      ["Likely range", `${signed(score.low)} to ${signed(score.high)}`],
      ["Real pairs that it beats", percent(flow.above_true)],
      ["Mismatched pairs that it beats", percent(flow.above_mismatched)],
    ],
    "Who tells whom, in bits a beat": [
      ["Melody → accompaniment", signed(flow.lead_to_rest)],
      ["Accompaniment → melody", signed(flow.rest_to_lead)],
      ["Both ways", signed(flow.bits_per_beat)],
    ],
    ...(fields && {
      "What they share, by a second model": [
        ["Pitch: which notes", signed(fields.pitch)],
        ["Rhythm: when they fall", signed(fields.rhythm)],
        ["Duration: how long they last", signed(fields.duration)],
      ],
    }),
  });
  const sides = $derived([
    {
      name: "Helps most",
      sign: "+",
      bars: score.best_bars,
      notes: score.notes.filter(({ bits }) => bits > 0),
    },
    {
      name: "Clashes most",
      sign: "−",
      bars: score.worst_bars,
      notes: score.notes.filter(({ bits }) => bits < 0),
    },
  ]);
</script>

<div class="reasons">
  {#each Object.entries(tables) as [title, lines] (title)}
    <table>
      <caption class="eyebrow">{title}</caption>
      <tbody>
        {#each lines as [name, value] (name)}
          <tr><th scope="row">{name}</th><td>{value}</td></tr>
        {/each}
      </tbody>
    </table>
  {/each}
  {#each sides as { name, sign, bars, notes } (name)}
    <div class={["side", { clash: sign === "−" }]}>
      <h4><span aria-hidden="true">{sign}</span>{name}</h4>
      <p>
        {#if bars.length}{bars.map(barName).join(", ")}{:else}No whole bar{/if}
      </p>
      <ul class="soft">
        {#each notes as note, i (i)}
          <li>
            {note.name} in the {note.side === "melody" ? "melody" : "accompaniment"}, {barName(
              note.bar,
            ).toLowerCase()}
          </li>
        {/each}
      </ul>
    </div>
  {/each}
</div>

<style>
  .reasons {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(16rem, 100%), 1fr));
    align-items: start;
    gap: var(--s4) var(--s6);
    padding: var(--s4) var(--s5);
    border-radius: var(--radius);
    background: var(--well);
    font-size: 0.9rem;
  }
  caption {
    padding-bottom: var(--s1);
    caption-side: top;
    text-align: left;
  }
  th,
  td {
    padding: var(--s1) 0;
  }
  td {
    font-weight: 600;
    white-space: nowrap;
  }
  .side {
    --tone: var(--good);
  }
  .clash {
    --tone: var(--danger);
  }
  h4 {
    display: flex;
    align-items: center;
    gap: var(--s2);
    color: var(--tone);
  }
  h4 span {
    width: 1rem;
    border-radius: 50%;
    background: var(--tone);
    color: var(--card);
    line-height: 1rem;
    text-align: center;
  }
</style>
