<!-- Each fault: the rule, what broke it, how often real music does the same, and a fix to hear. -->
<script lang="ts">
  import { count } from "../../words";
  import Hear from "./Hear.svelte";
  import { nth } from "./nth";
  import { playable } from "./phrases";
  import type { Fault, Phrase, Pitches } from "./types";

  interface Props {
    faults: Fault[];
    phrase: Phrase;
    most?: number;
    onfix?: (pitch: Pitches) => void;
  }
  let { faults, phrase, most = 4, onfix }: Props = $props();
  const unit = $derived(nth(phrase.pitch, 0).length > 1 ? "chord" : "note");
  const around = (pitch: Pitches, chord: number) => playable(phrase, pitch, chord - 2, chord + 1);
</script>

<ul aria-label="Feedback">
  {#each faults.slice(0, most) as fault (`${fault.check} ${fault.notes}`)}
    <li class={{ error: fault.error }}>
      <h3>
        <span class="icon {fault.error ? 'alert' : 'lightbulb'}"></span>
        {fault.name}
        <small class="soft">{fault.error ? "" : "advice, "}{unit} {fault.chord + 1}</small>
      </h3>
      <p>{fault.text}</p>
      <p class="soft">{fault.corpus} {fault.law}</p>
      {#if fault.fix}
        {const fix = $derived(fault.fix)}
        <p><b>A fix:</b> {fix.words}</p>
        <div class="row">
          <Hear song={around(phrase.pitch, fault.chord)} text="As it is" />
          <Hear song={around(fix.pitch, fault.chord)} text="Hear the fix" />
          {#if onfix}<button class="button" onclick={() => onfix(fix.pitch)}>Use it</button>{/if}
        </div>
      {/if}
    </li>
  {/each}
  {#if faults.length > most}
    <li class="soft">And {count(faults.length - most, "more", "more")}, marked on the notes.</li>
  {/if}
</ul>

<style>
  ul {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(min(18rem, 100%), 1fr));
    gap: var(--s2);
  }
  li {
    display: grid;
    align-content: start;
    gap: var(--s1);
    padding: var(--s3);
    border-radius: var(--radius);
    background: var(--well);
    font-size: 0.93rem;
    line-height: 1.35;
  }
  .error {
    background: color-mix(in oklab, var(--danger) 8%, var(--card));

    h3 {
      color: var(--danger);
    }
  }
  h3 {
    display: flex;
    align-items: center;
    gap: var(--s2);
  }
  small {
    margin-left: auto;
    font-weight: 400;
    white-space: nowrap;
  }
  p.soft {
    font-size: var(--small);
  }
  .row {
    gap: var(--s1);

    :global(.button) {
      gap: var(--s1);
      padding: 0 var(--s3);
      font-size: var(--small);
    }
  }
</style>
