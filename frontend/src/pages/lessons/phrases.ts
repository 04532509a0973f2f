/** Drawing and playing a phrase. Whether its notes are good is the server's business. */
import type { Playable } from "../../api/types";
import { player } from "../../sound/player.svelte";
import { nth } from "./nth";
import type { Manuscript, Phrase, Pitches, Place } from "./types";

export const BLANK = 0;
export const [LOWEST, HIGHEST] = [28, 96];
const PIANO = { program: 0, drums: false };
const COLOURS = ["var(--melody)", "var(--harmony)", "var(--rhythm)", "var(--bass)"];
const MIDDLES = [[67], [72, 50], [72, 62, 50], [72, 66, 59, 50]];

export function colourOf(voice: number, voices: number): string {
  return nth(COLOURS, voice && voice === voices - 1 ? 3 : voice);
}

export function same(a: number[] | undefined, b: number[] | undefined): boolean {
  return String(a) === String(b);
}

export function noteName({ names }: Manuscript, pitch: number, octave = true): string {
  return `${names[pitch % 12]}${octave ? Math.floor(pitch / 12) - 1 : ""}`;
}

/** A note's pitch or, for a blank, where the voice last was. */
export function whereabouts(pitch: Pitches, [chord, voice]: Place): number {
  const line = pitch.map((each) => nth(each, voice));
  const near = line.slice(0, chord + 1).findLast(Boolean) ?? line.find(Boolean);
  return near ?? nth(nth(MIDDLES, nth(pitch, 0).length - 1), voice);
}

/** The pitch nearest to `target` that has one of these pitch classes. */
export function nearest(target: number, classes: number[]): number {
  const options = classes.map((each) => each + 12 * Math.round((target - each) / 12));
  return options.reduce((a, b) => (Math.abs(b - target) < Math.abs(a - target) ? b : a));
}

/** When each chord starts, and then the end. */
export function times({ start, lengths }: Phrase): number[] {
  return lengths.reduce((all, length) => [...all, nth(all, -1) + length], [start]);
}

export function barLength({ metre }: Phrase): number {
  return (4 * metre[0]) / metre[1];
}

/** Only the chords from `first` to `last` sound. */
export function playable(phrase: Phrase, pitch: Pitches, first = 0, last = Infinity): Playable {
  const at = times(phrase);
  const [start, end] = [nth(at, Math.max(first, 0)), nth(at, Math.min(last + 1, pitch.length))];
  const parts = nth(pitch, 0).map((_, voice) => ({
    ...PIANO,
    name: `Voice ${voice + 1}`,
    role: "texture" as const,
    notes: pitch.flatMap((chord, i): Playable["parts"][0]["notes"] =>
      chord[voice] && i >= first && i <= last
        ? [[nth(at, i), nth(phrase.lengths, i), chord[voice], voice ? 70 : 88]]
        : [],
    ),
  }));
  const bars = [{ number: 1, start: 0, end, beat: 1 }];
  return { key: "", metre: "", parts, bars, chords: [], tempos: [[0, phrase.qpm]], start };
}

/** Play from the top, or stop if that is what is playing. */
export function toggle(track: string, song: Playable) {
  if (player.isPlaying(track)) return player.pause();
  player.seek(track, song.start);
  player.play(track, song);
}

export function sound(pitches: number[]) {
  player.live.sound(PIANO, pitches.filter(Boolean), 80, 0.7);
}
