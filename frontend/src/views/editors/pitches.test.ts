import { expect, test } from "vitest";

import { degree, drumName, KIT, pitchName, range, stepped, stepsBetween } from "./pitches";

const KEYS = range(0, 11).flatMap((tonic) => ["major", "minor"].map((mode) => ({ tonic, mode })));

test.each([
  [70, 5, "major", "B♭4"],
  [70, 11, "major", "A♯4"],
  [68, 9, "minor", "G♯4"],
  [71, 6, "major", "C♭5"],
])("pitch %i in the key on %i %s is %s", (pitch, tonic, mode, name) => {
  expect(pitchName(pitch, { tonic, mode })).toBe(name);
});

test("every scale uses each letter once, and seven steps make an octave", () => {
  for (const key of KEYS) {
    const scale = range(60, 71).filter((pitch) => degree(pitch, key) >= 0);
    expect(
      scale
        .map((pitch) => pitchName(pitch, key)[0])
        .sort()
        .join(""),
    ).toBe("ABCDEFG");
    expect(stepped(scale[0], -7, key)).toBe(scale[0] - 12);
    for (const from of range(60, 71)) {
      for (const to of scale) expect(stepped(from, stepsBetween(from, to, key), key)).toBe(to);
    }
  }
});

test("drums have their General MIDI names", () => {
  expect([...KIT.slice(0, 5), 56, 75, 90].map(drumName).join(", ")).toBe(
    "Kick, Snare, Clap, Hi-hat, Open hi-hat, Cowbell, Claves, Drum 90",
  );
});
