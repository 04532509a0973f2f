/** Keys, the names of notes and drums, and where each kind of part usually lies. */
import type { Part } from "../../api/types";

export interface Key {
  /** A pitch class: C is 0. */
  tonic: number;
  mode: "major" | "minor";
}

const STEPS = { major: [0, 2, 4, 5, 7, 9, 11], minor: [0, 2, 3, 5, 7, 8, 10] };

/** The drums that the grid and the pads offer, by General MIDI key. */
export const KIT = [36, 38, 39, 42, 46, 45, 50, 49, 51, 37, 54, 56];
// prettier-ignore
const DRUMS = [
  "Low kick", "Kick", "Rim", "Snare", "Clap", "Tight snare", "Floor tom", "Hi-hat",
  "High floor tom", "Pedal hi-hat", "Low tom", "Open hi-hat", "Mid tom", "High-mid tom", "Crash",
  "High tom", "Ride", "China cymbal", "Ride bell", "Tambourine", "Splash", "Cowbell", "Crash 2",
  "Vibraslap", "Ride 2", "High bongo", "Low bongo", "Muted conga", "High conga", "Low conga",
  "High timbale", "Low timbale", "High agogô", "Low agogô", "Cabasa", "Maracas", "Short whistle",
  "Long whistle", "Short güiro", "Long güiro", "Claves", "High block", "Low block",
];

export function drumName(pitch: number): string {
  return DRUMS[pitch - 35] ?? `Drum ${pitch}`;
}

/** Only to tell neighbouring rows apart, and to match each to its pad. */
export function drumColour(pitch: number): string {
  const colours = ["rhythm", "melody", "contour", "harmony", "bass", "texture"];
  return `var(--${colours[KIT.indexOf(pitch) % colours.length] ?? "drums"})`;
}

export function range(from: number, to: number): number[] {
  return Array.from({ length: to - from + 1 }, (_, i) => from + i);
}

/** A pitch's place in the scale, from 0 for the home note, or -1 outside it. */
export function degree(pitch: number, { tonic, mode }: Key): number {
  return STEPS[mode].indexOf((pitch - tonic + 120) % 12);
}

/** The pitch some notes of the scale away. One outside the scale first steps onto it. */
export function stepped(pitch: number, steps: number, key: Key): number {
  for (let left = Math.abs(steps); left > 0;) {
    pitch += Math.sign(steps);
    if (degree(pitch, key) >= 0) left--;
  }
  return pitch;
}

/** As "B♭", spelled as `music.Key.spell` does it. */
export function noteName(pitch: number, { tonic, mode }: Key): string {
  const fifths = (((mode === "minor" ? tonic + 3 : tonic) * 7 + 6) % 12) - 6;
  const flattest = fifths - (mode === "minor" ? 2 : 3);
  const place = flattest + ((pitch * 7 - flattest + 120) % 12) + 1;
  const sharps = Math.floor(place / 7);
  return "FCGDAEB"[place - 7 * sharps] + (sharps > 0 ? "♯" : "♭").repeat(Math.abs(sharps));
}

/** As "B♭4". The octave goes with the letter, so C♭5 is just under C5. */
export function pitchName(pitch: number, key: Key): string {
  const name = noteName(pitch, key);
  const natural = pitch - (name.length - 1) * (name[1] === "♯" ? 1 : -1);
  return name + (Math.floor(natural / 12) - 1);
}

/** The home note from which a part of this kind usually rises. */
export function homePitch(role: Part["role"], { tonic }: Key): number {
  return (role === "bass" ? 36 : 60) + tonic - (tonic > 7 ? 12 : 0);
}

/** How many notes of the scale lead from one pitch to another: below zero if it is lower. */
export function stepsBetween(from: number, to: number, key: Key): number {
  const passed = to > from ? range(from + 1, to) : range(to, from - 1);
  return Math.sign(to - from) * passed.filter((pitch) => degree(pitch, key) >= 0).length;
}
