import { expect, test } from "vitest";

import { Take } from "./take";

/** Two bars at 120 quarters a minute. */
const take = () => new Take(8, 500);

test("notes keep the timing and force that they were played with", () => {
  const playing = take();
  playing.press(60, 71, 1.0625, 1000);
  playing.press(64, 33, 1.1, 1020);
  playing.lift(60, 1350);
  playing.lift(64, 1520);
  expect(playing.collect()).toEqual([
    [1.0625, 0.7, 60, 71],
    [1.1, 1, 64, 33],
  ]);
  expect(playing.collect()).toEqual([]);
});

test.each([
  [-2, []],
  [-0.2, [0]],
  [7.8, [7.8]],
  [2.5, [1201 / 480]],
  [7.95, [0]],
])("a note at %f is written at %j", (position, onsets) => {
  const playing = take();
  playing.press(60, 90, position, 0);
  expect(playing.finish(100).map(([onset]) => onset)).toEqual(onsets);
});

test("a held note waits for the next collection, and ends with the section", () => {
  const playing = take();
  playing.press(60, 90, 6, 0);
  expect(playing.collect()).toEqual([]);
  expect(playing.notesAt(250)).toEqual([[6, 0.5, 60, 90]]);
  expect(playing.finish(5000)).toEqual([[6, 2, 60, 90]]);
});

test("striking a held key again ends its first note", () => {
  const playing = take();
  playing.press(38, 90, 0, 0);
  playing.press(38, 90, 1, 500);
  expect(playing.finish(750)).toEqual([
    [0, 1, 38, 90],
    [1, 0.5, 38, 90],
  ]);
});
