<script lang="ts">
  import ChordLane from "../../views/editors/ChordLane.svelte";
  import { getStudio } from "./studio.svelte";
  import Claim from "./together/Claim.svelte";

  const PLACE = "slots/harmony";

  const studio = getStudio();
  const { sectionId } = studio; // a box that is left as the section changes still belongs to it
  const { span, section, typed } = $derived(studio);

  const bars = $derived(Array.from({ length: span?.bars ?? 0 }, (_, i) => i + 1));
  const heard = $derived.by(() => {
    const song = studio.state.mix?.song;
    const sounding = (number: number) => {
      const bar = song?.bars.find((each) => each.number === number + (span?.first_bar ?? 1) - 1);
      const chords = song?.chords.filter(
        ({ start, end }) => bar && start < bar.end && end > bar.start,
      );
      return [...new Set(chords?.map(({ symbol }) => symbol))].join(" ");
    };
    return Object.fromEntries(bars.map((bar) => [bar, sounding(bar)]));
  });

  function change(bar: number, text: string) {
    // The first chord typed over a harmony starts from that harmony, and leaves its other bars.
    const fresh = sectionId === studio.sectionId && section.slots.harmony && !typed;
    const boxes = Object.entries({ ...(fresh ? heard : {}), [bar]: text.trim() });
    return studio.connection.edit(
      boxes.map(([at, to]) => studio.at(`chords/${at}`, to || null, sectionId)),
    );
  }
</script>

<div class="stack" role="group" aria-label="Chords" onfocusin={() => studio.touch(PLACE)}>
  <header class="row spread">
    <p class="soft">The backing of {section.name} follows the chords that you write here.</p>
    <span class="row">
      {#if typed && !studio.locked(PLACE)}
        <button class="button small" onclick={() => studio.edit(studio.at("chords", {}))}>
          Clear the chords
        </button>
      {/if}
      <Claim place={PLACE} what="the chords" />
    </span>
  </header>
  {#if span}
    <ChordLane
      {bars}
      {heard}
      typed={section.chords}
      key={span.key}
      readonly={studio.locked(PLACE)}
      onchange={change}
    />
  {/if}
</div>
