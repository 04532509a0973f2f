<!-- A box for each bar's chords, and the key's usual chords to fill them with a tap. -->
<script lang="ts">
  import { player } from "../../sound/player.svelte";
  import { homePitch, type Key, noteName, range, stepped } from "./pitches";

  interface Props {
    bars: number[];
    typed: Record<number, string>;
    /** What sounds in each bar, whether it was typed there or not. */
    heard: Record<number, string>;
    key: Key;
    readonly: boolean;
    /** Resolves to the reason, if the text is refused. */
    onchange: (bar: number, text: string) => Promise<string | null>;
  }

  let { bars, typed, heard, key, readonly, onchange }: Props = $props();

  const PIANO = { program: 0, drums: false };
  // Numerals are what is written, so that the chords follow a change of key.
  // prettier-ignore
  const USUAL = {
    major: [
      ["I", 0, "home"], ["ii", 1, "gentle"], ["iii", 2, "wistful"],
      ["IV", 3, "lifting"], ["V", 4, "leads home"], ["vi", 5, "sad"],
    ],
    minor: [
      ["i", 0, "home"], ["III", 2, "bright"], ["iv", 3, "heavy"],
      ["V", 4, "leads home"], ["VI", 5, "warm"], ["VII", 6, "bold"],
    ],
  } as const;

  let chosen = $state<number>();
  /** What is being typed. Other people's edits wait behind it. */
  let draft = $state<{ bar: number; text: string }>();

  /** Text that was refused stays in its box, to be put right. */
  let refused = $state<Record<number, string | undefined>>({});

  const target = $derived(chosen !== undefined && bars.includes(chosen) ? chosen : bars[0]);
  const home = $derived(homePitch("lead", key));
  const chips = $derived(
    USUAL[key.mode].map(([numeral, steps, feel]) => {
      const [root, minor] = [stepped(home, steps, key), numeral === numeral.toLowerCase()];
      const pitches = [root - 12, root, root + (minor ? 3 : 4), root + 7];
      return { numeral, feel, pitches, name: noteName(root, key) + (minor ? "m" : "") };
    }),
  );

  async function write(bar: number | undefined, text: string) {
    if (bar === undefined) return;
    refused[bar] = undefined;
    if (text !== (typed[bar] ?? "") && (await onchange(bar, text))) refused[bar] = text;
  }

  /** A whole line, such as "C | G | Am F", spreads over the bars that follow. */
  function finish() {
    if (!draft) return;
    const { bar, text } = draft;
    draft = undefined;
    const pieces = text.replace(/^[\s|]+|[\s|]+$/g, "").split(/\|+/);
    pieces.forEach((piece, i) => write(bars[bars.indexOf(bar) + i], piece.trim()));
  }

  function moveOn(event: KeyboardEvent & { currentTarget: HTMLElement }) {
    if (event.key === "Escape") draft = undefined;
    if (event.key !== "Enter") return;
    finish();
    event.currentTarget.closest("label")?.nextElementSibling?.querySelector("input")?.focus();
  }

  function place({ numeral, pitches }: (typeof chips)[number]) {
    if (target === undefined) return;
    player.live.sound(PIANO, pitches, 70, 0.7);
    write(target, numeral);
    chosen = bars[bars.indexOf(target) + 1];
  }

  function prepare() {
    player.live.prepare(PIANO, range(home - 12, home + 17));
  }
</script>

<div class="lane kind harmony" role="group" aria-label="Chords" onpointerenter={prepare}>
  <div class="bars">
    {#each bars as bar (bar)}
      <label class={{ target: bar === target && !readonly, typed: typed[bar] }}>
        <small>{bar}</small>
        {#if typed[bar] && heard[bar] !== typed[bar]}<small class="clip">{heard[bar]}</small>{/if}
        <input
          aria-label="Chords in bar {bar}"
          aria-invalid={!!refused[bar]}
          autocapitalize="off"
          autocomplete="off"
          spellcheck="false"
          enterkeyhint="next"
          maxlength="200"
          {readonly}
          placeholder={heard[bar]}
          bind:value={
            () => (draft?.bar === bar ? draft.text : (refused[bar] ?? typed[bar] ?? "")),
            (text) => (draft = { bar, text })
          }
          onfocus={() => (chosen = bar)}
          onblur={finish}
          onkeydown={moveOn}
        />
      </label>
    {/each}
  </div>
  {#if !readonly}
    <div class="row">
      <span class="soft">Tap one for bar {target}</span>
      {#each chips as chip (chip.numeral)}
        <button class="chip" onclick={() => place(chip)}>
          <b>{chip.name}</b>
          <small>{chip.numeral} · {chip.feel}</small>
        </button>
      {/each}
      <button
        class="button quiet round"
        aria-label="Clear the chords in bar {target}"
        disabled={!typed[target ?? 0]}
        onclick={() => write(target, "")}
      >
        <span class="icon x"></span>
      </button>
    </div>
  {/if}
</div>

<style>
  .lane {
    display: grid;
    gap: var(--s3);
  }
  .bars {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(max(5rem, 11.5%), 1fr));
    gap: var(--s1);
  }
  label {
    display: grid;
    grid-template-columns: auto 1fr;
    gap: 0 var(--s2);
    padding: var(--s1) var(--s2);
    border: 1px dashed var(--line-strong);
    border-radius: var(--radius-small);
    cursor: text;

    &.typed {
      border: 1px solid var(--kind-edge);
      background: var(--kind-wash);
    }
    &.target {
      box-shadow: inset 0 -3px var(--kind);
    }
    &:focus-within {
      outline: 2.5px solid var(--focus);
    }
    .clip {
      color: var(--kind-text);
      font-weight: 700;
      text-align: right;
    }
  }
  input {
    grid-column: 1 / -1;
    width: 100%;
    min-height: 2rem;
    padding: 0;
    border: 0;
    outline: 0;
    background: none;
    font-size: 1.15rem;
    font-weight: 700;

    &[aria-invalid="true"] {
      color: var(--danger);
      text-decoration: underline wavy;
    }
    &::placeholder {
      color: var(--soft);
      font-weight: 400;
    }
  }
  small {
    color: var(--soft);
    font-size: 0.75rem;
  }
  .row > span {
    width: 4rem;
    line-height: 1.2;
    font-size: var(--small);
  }
  .chip {
    display: grid;
    min-width: 4.75rem;
    padding: var(--s1) var(--s3);
    border: 1px solid var(--kind-edge);
    border-radius: var(--radius);
    background: var(--kind-wash);
    line-height: 1.25;
    text-align: center;
    touch-action: manipulation;

    &:hover {
      background: var(--kind-edge);
    }
    b {
      color: var(--kind-text);
      font-size: 1.1rem;
    }
  }
</style>
