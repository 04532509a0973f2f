<!-- Piano keys or drum pads, played by fingers, the computer's keys or a MIDI keyboard. -->
<script lang="ts">
  import { SvelteMap } from "svelte/reactivity";

  import type { Part } from "../../api/types";
  import { player } from "../../sound/player.svelte";
  import { type KeyEvent, midi } from "./midi.svelte";
  import MidiStatus from "./MidiStatus.svelte";
  import { degree, drumColour, drumName, type Key, KIT, pitchName, range } from "./pitches";

  interface Props {
    program?: number;
    drums?: boolean;
    role?: Part["role"];
    /** Its scale is marked, and notes are named as in it. */
    key?: Key;
    /** Called as each note starts, and again at velocity 0 as it ends. */
    onnote?: (event: KeyEvent) => void;
  }

  let { program = 0, drums = false, role = "lead", key, onnote }: Props = $props();

  // By place, not by letter, so that they lie like a piano's on any country's keyboard.
  const PIANO_KEYS = [..."AWSEDFTGYHUJKOLP"];
  const PAD_KEYS = [..."ASDFGHQWERTY"];
  const BLACK = [1, 3, 6, 8, 10];
  const VELOCITY = 96;

  let width = $state(0);
  let octaves = $state(0);
  /** What each finger, computer key and MIDI key is holding down. */
  const held = new SvelteMap<string, { pitch: number; release: () => void }>();

  const voice = $derived({ program, drums });
  const lowest = $derived((role === "bass" ? 36 : 60) + 12 * octaves);
  const pitches = $derived(drums ? KIT : range(lowest, lowest + (width < 620 ? 12 : 24)));
  const letters = $derived(drums ? PAD_KEYS : PIANO_KEYS);
  const down = $derived([...held.values()].map(({ pitch }) => pitch));

  function press(by: string, pitch: number, time: number, velocity = VELOCITY) {
    lift(by, time);
    held.set(by, { pitch, release: player.live.press(voice, pitch, velocity) });
    onnote?.({ pitch, velocity, time });
  }

  function lift(by: string, time: number) {
    const note = held.get(by);
    if (!note) return;
    held.delete(by);
    note.release();
    if (!down.includes(note.pitch)) onnote?.({ pitch: note.pitch, velocity: 0, time });
  }

  function liftAll() {
    for (const by of [...held.keys()]) lift(by, performance.now());
  }

  function shift(by: number) {
    if (lowest + 12 * by >= 24 && lowest + 12 * by <= 84) octaves += by;
  }

  function touch(event: PointerEvent & { currentTarget: Element }, pitch: number) {
    if (event.button) return;
    // A finger is tied to the key that it lands on unless it is let go, and could not slide.
    event.currentTarget.releasePointerCapture(event.pointerId);
    press(`pointer ${event.pointerId}`, pitch, event.timeStamp);
  }

  function slide({ pointerId, timeStamp }: PointerEvent, pitch: number) {
    const by = `pointer ${pointerId}`;
    if (!drums && held.has(by) && held.get(by)?.pitch !== pitch) press(by, pitch, timeStamp);
  }

  function untouch({ pointerId, timeStamp }: PointerEvent) {
    lift(`pointer ${pointerId}`, timeStamp);
  }

  function type(event: KeyboardEvent) {
    const typing = (event.target as Element).closest(
      "input:not([type=radio], [type=checkbox], [type=range]), textarea, select",
    );
    if (typing || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    const pitch = pitches[letters.findIndex((letter) => event.code === `Key${letter}`)];
    if (pitch) press(event.code, pitch, event.timeStamp);
    else if (!drums && event.code === "KeyZ") shift(-1);
    else if (!drums && event.code === "KeyX") shift(1);
    else return;
    event.preventDefault();
  }

  /** A screen reader presses a key with a click that no pointer made. */
  function tap({ detail, timeStamp }: MouseEvent, pitch: number) {
    if (detail) return;
    press(`tap ${pitch}`, pitch, timeStamp);
    setTimeout(() => lift(`tap ${pitch}`, performance.now()), 250);
  }

  $effect(() => {
    player.live.prepare(voice, [...pitches, ...range(35, drums ? 59 : 96)]);
  });

  $effect(() =>
    midi.listen(({ pitch, velocity, time }) =>
      velocity ? press(`midi ${pitch}`, pitch, time, velocity) : lift(`midi ${pitch}`, time),
    ),
  );

  $effect(() => liftAll);
</script>

<svelte:window
  onkeydown={type}
  onkeyup={({ code, timeStamp }) => lift(code, timeStamp)}
  onpointerup={untouch}
  onpointercancel={untouch}
  onblur={liftAll}
/>

<div class="keys kind {drums ? 'drums' : role}" bind:clientWidth={width}>
  <div class={drums ? "pads" : "piano"} role="group" aria-label={drums ? "Drum pads" : "Keys"}>
    {#each pitches as pitch, i (pitch)}
      {const name = $derived(
        drums ? drumName(pitch) : pitchName(pitch, key ?? { tonic: 0, mode: "major" }),
      )}
      {const place = $derived(key && !drums ? degree(pitch, key) : -1)}
      <button
        class={{
          black: !drums && BLACK.includes(pitch % 12),
          down: down.includes(pitch),
          scale: place >= 0,
          home: place === 0,
        }}
        style:--colour={drums ? drumColour(pitch) : undefined}
        tabindex="-1"
        aria-label={name}
        aria-keyshortcuts={letters[i]}
        onpointerdown={(event) => touch(event, pitch)}
        onpointerenter={(event) => slide(event, pitch)}
        onclick={(event) => tap(event, pitch)}
        oncontextmenu={(event) => event.preventDefault()}
      >
        <kbd>{letters[i]}</kbd>
        <span>{name}</span>
      </button>
    {/each}
  </div>
  <div class="row spread soft">
    <span class="row">
      {#if drums}
        Tap the pads, or type their letters.
      {:else}
        <button class="button round" aria-label="Lower keys" onclick={() => shift(-1)}>
          <span class="icon left"></span>
        </button>
        <button class="button round" aria-label="Higher keys" onclick={() => shift(1)}>
          <span class="icon right"></span>
        </button>
        Tap the keys, or type their letters. {key ? "Dots mark the notes of the key." : ""}
      {/if}
    </span>
    <MidiStatus />
  </div>
</div>

<style>
  .keys {
    display: grid;
    gap: var(--s2);
    font-size: var(--small);
  }
  :is(.piano, .pads) > button {
    display: grid;
    justify-items: center;
    font-weight: 600;
    touch-action: none;
    -webkit-tap-highlight-color: transparent;
    -webkit-user-select: none;
    user-select: none;

    > * {
      pointer-events: none;
    }
  }
  kbd {
    font: 0.72rem var(--text);
    opacity: 0.7;

    @media (hover: none) {
      visibility: hidden;
    }
  }
  .pads {
    display: grid;
    grid-template-columns: repeat(6, minmax(0, 1fr));
    gap: var(--s2);

    button {
      align-content: center;
      height: 4.25rem;
      border-bottom: 4px solid var(--colour);
      border-radius: var(--radius);
      background: color-mix(in oklab, var(--colour) 18%, var(--card));
      text-align: center;
    }
    /* The first six lie nearest, as their letters do. */
    button:nth-child(-n + 6) {
      order: 1;
    }
    .down {
      background: var(--ink);
      color: var(--paper);
    }
  }
  /* A piano is black and white in either theme. */
  .piano {
    display: flex;
    height: 8.5rem;

    button {
      flex: 1 1 0;
      align-content: end;
      min-width: 0;
      padding-bottom: var(--s2);
      border: 1px solid #b9b2c0;
      border-radius: 0 0 var(--radius-small) var(--radius-small);
      background: light-dark(#fff, #e9e5f0);
      color: #211b30;
      font-size: 0.75rem;
    }
    button::after {
      content: "";
      width: 0.5rem;
      height: 0.5rem;
      border-radius: 50%;
    }
    .scale::after {
      background: var(--kind);
    }
    .home::after {
      width: 1.1rem;
      border-radius: 1rem;
    }
    .black {
      z-index: 1;
      flex: none;
      width: 2.4rem;
      height: 58%;
      margin: 0 -1.2rem;
      border-color: #211b30;
      background: #2c2640;
      color: #fff;
    }
    .down {
      background: color-mix(in oklab, var(--kind) 60%, #fff);
      color: #211b30;
    }
  }
</style>
