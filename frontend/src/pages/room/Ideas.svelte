<!-- The ART composer's panel, tied to the chosen section and bars. -->
<script lang="ts">
  import type { Change } from "../../api/types";
  import type { BarRange } from "../../views/annotations";
  import Partner from "../partner/Partner.svelte";
  import { excerpt } from "./playback.svelte";
  import { getStudio } from "./studio.svelte";

  const studio = getStudio();
  const { span, sectionId } = $derived(studio);

  const bars = $derived.by<BarRange>(() => {
    const [first = 0, last = 0] = studio.bars ?? [];
    const length = span?.bars ?? 1;
    const playing = studio.state.mix?.spans.findLast(({ first_bar }) => first_bar <= first);
    if (playing?.section !== sectionId) return [1, length];
    return [first - playing.first_bar + 1, Math.min(length, last - playing.first_bar + 1)];
  });

  function select([first, last]: BarRange) {
    const before = (span?.first_bar ?? 1) - 1;
    studio.bars = [before + first, before + last];
  }

  async function accept(changes: Change[]) {
    const refused = await studio.connection.edit(changes, { machine: true });
    if (refused) throw new Error(refused);
  }
</script>

{#if span}
  <Partner
    room={studio.room.id}
    section={sectionId}
    seq={studio.state.seq}
    length={span.bars}
    bind:bars={() => bars, select}
    readonly={studio.readonly}
    audition={async (changes: Change[]) => excerpt(await studio.audition(changes), sectionId)}
    {accept}
  />
{/if}
