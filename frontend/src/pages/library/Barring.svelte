<!-- Where a song's beats and bar lines are. -->
<script lang="ts">
  import type { Piece } from "../../api/types";
  import { toasts } from "../../ui/toasts.svelte";
  import { count } from "../../words";
  import type { Correct, Correction, Understanding } from "./types";

  let { piece, found, onchange }: { piece: Piece; found: Understanding; onchange: Correct } =
    $props();

  type Timing = NonNullable<Correction["timing"]>;

  const HEARD = ["2/4", "3/4", "4/4", "6/8", "9/8", "12/8"];
  const METRES = [...HEARD, "2/2", "3/2", "3/8", "5/4", "5/8", "6/4", "7/4", "7/8"];
  const TIMINGS = {
    stored: "As the file has it",
    tidied: "Played to a click",
    followed: "Played freely",
  };
  const PACES = { half: "Half as fast", same: "As found", double: "Twice as fast" };

  const { facts, correction } = $derived(piece);
  const followed = $derived(facts.timing === "followed");
  const metre = $derived(found.metres.join(", "));

  /** Every quaver in the first bar, a semiquaver, and whatever it is now. */
  const upbeats = $derived.by(() => {
    const [top = 4, bottom = 4] = (found.metres[0] ?? "").split("/").map(Number);
    const halves = Array.from({ length: Math.ceil((8 * top) / bottom) }, (_, n) => n / 2);
    return [...new Set([...halves, 0.25, found.upbeat])].sort((a, b) => a - b);
  });

  function length(quarters: number): string {
    if (!quarters) return "None";
    const fits = ([, size]: [string, number]) => Number.isInteger(quarters / size);
    const [note, size] = Object.entries({ crotchet: 1, quaver: 0.5, semiquaver: 0.25 }).find(
      fits,
    ) ?? ["crotchet", 1];
    return count(Number((quarters / size).toFixed(2)), note);
  }

  /** Chords that were typed belong to the old bars. */
  async function set(fields: Partial<Correction>) {
    const before = correction;
    const refused = await onchange((old) => ({ ...old, ...fields, chords: {} }));
    if (!refused && Object.keys(before.chords).length) {
      toasts.done("The bars have moved, so your chords were cleared.", () =>
        onchange(() => before),
      );
    }
    return refused;
  }

  function time(fields: Partial<Timing>) {
    const plain = { how: facts.timing, pace: "same", metre: null, shift: 0 } as const;
    const timing = { ...plain, ...(fields.how ? {} : correction.timing), ...fields };
    return set({ timing, metre: null, upbeat: null });
  }

  function setMetre(name: string) {
    if (followed && HEARD.includes(name)) return time({ metre: name as Timing["metre"] });
    return set({ metre: name.split("/").map(Number) as Correction["metre"], upbeat: null });
  }
</script>

{#snippet choice(
  label: string,
  value: string,
  options: [string, string][],
  choose: (value: never) => Promise<string | null>,
)}
  <label class="field">
    <strong>{label}</strong>
    <select
      {value}
      onchange={async ({ currentTarget: select }) => {
        if (await choose(select.value as never)) select.value = value;
      }}
    >
      {#each options as [option, words] (option)}<option value={option}>{words}</option>{/each}
    </select>
  </label>
{/snippet}

{@render choice(
  "Metre",
  metre,
  [...new Set([metre, ...METRES])].map((name) => [name, name]),
  setMetre,
)}
{@render choice(
  "Upbeat",
  String(found.upbeat),
  upbeats.map((quarters) => [String(quarters), length(quarters)]),
  (quarters) => set({ upbeat: Number(quarters) }),
)}
{#if found.file}
  {@render choice("Timing", facts.timing, Object.entries(TIMINGS), (how) => time({ how }))}
{/if}
{#if followed}
  {@render choice("Beat", correction.timing?.pace ?? "same", Object.entries(PACES), (pace) =>
    time({ pace }),
  )}
{/if}
