import { expect, test, vi } from "vitest";

import { Editor } from "./editor.svelte";
import { idsOf, inOrder, repeated } from "./notes";
import { Shortcuts } from "./shortcuts";

vi.mock("../../sound/player.svelte", () => ({ player: { live: { sound: () => {} } } }));

/** The second and third bars of a song in C, kept as a server keeps them: rounded. */
function open(notes, options = {}) {
  const edits = [];
  const part = {
    notes,
    role: "lead",
    song: { bars: [0, 4, 8].map((start) => ({ start, end: start + 4, beat: 1 })) },
    start: 4,
    end: 12,
    key: { tonic: 0, mode: "major" },
    onwrite(add, remove) {
      edits.push({ add, remove });
      const stored = add.map((note) => note.map((value) => Number(value.toFixed(4))));
      part.notes = inOrder([...part.notes.filter((note) => !remove.includes(note)), ...stored]);
    },
    ...options,
  };
  const editor = new Editor(() => part);
  const shortcuts = new Shortcuts(editor);
  const type = (keys) => {
    for (const chord of keys.split(" ")) {
      const [key, ...held] = chord.split("+").reverse();
      const modifiers = Object.fromEntries(held.map((name) => [`${name}Key`, true]));
      shortcuts.press({ key, ...modifiers, preventDefault: () => {} });
    }
    return part.notes;
  };
  return { editor, part, edits, type };
}

test("the cursor says where it is and what is there", () => {
  const { editor, type } = open([[4.5, 2, 62, 80]]);
  type("PageDown");
  expect(editor.said).toBe("D4, bar 2, beat 1: empty");
  type("ArrowRight");
  expect(editor.said).toBe("D4, bar 2, beat 1.5: 2 beats long, loudness 80");
});

test("a chord moves by the scale, or by semitones when all rows show", () => {
  const { editor, type } = open([60, 64, 67].map((pitch) => [0, 1, pitch, 90]));
  expect(type("ctrl+a alt+ArrowUp").map((note) => note[2])).toEqual([62, 65, 69]);
  editor.scaleOnly = false;
  expect(type("alt+ArrowUp alt+shift+ArrowDown").map((note) => note[2])).toEqual([51, 54, 58]);
});

test("a played note keeps its feel when it is moved, and stops at the section's end", () => {
  const { editor, type } = open([[6.05, 1.2, 60, 47]]);
  editor.step = 1 / 2;
  expect(type(". alt+ArrowRight")).toEqual([[6.55, 1.2, 60, 47]]);
  expect(type("alt+ArrowRight alt+ArrowRight")).toEqual([[6.8, 1.2, 60, 47]]);
});

test("each paste follows the last, and a phrase keeps its place in the bar", () => {
  const onsets = (notes) => notes.map(([onset]) => onset);
  expect(onsets(open([[0, 1, 60, 90]]).type("ctrl+a ctrl+c ctrl+v ctrl+v"))).toEqual([0, 1, 2]);
  const phrase = [
    [0.5, 1, 60, 90],
    [2, 1, 62, 90],
  ];
  expect(onsets(open(phrase).type("ctrl+a ctrl+d ctrl+d"))).toEqual([0.5, 2, 4.5, 6]);
});

test("quantising is one edit of only the notes that move, and merges those that meet", () => {
  const { editor, part, edits } = open([
    [0.3333, 0.25, 60, 90],
    [0.95, 1, 62, 70],
    [1.05, 1, 62, 70],
    [7.9, 0.1, 64, 90],
  ]);
  editor.step = 1 / 3;
  editor.quantise();
  editor.quantise();
  expect(part.notes).toEqual([
    [0, 0.1, 64, 90],
    [0.3333, 0.25, 60, 90],
    [1, 1, 62, 70],
  ]);
  expect(edits.map(({ remove }) => remove.length)).toEqual([3]);
});

test("a repeated bar brings its early downbeat, and replaces the other bars", () => {
  const notes = [
    [1, 0.25, 42, 90],
    [3.975, 0.25, 36, 90],
    [5, 0.25, 38, 120],
  ];
  expect(repeated(notes, 4, 4, 8)).toEqual([
    [0, 0.25, 36, 90],
    [1, 0.25, 38, 120],
    [3.975, 0.25, 36, 90],
    [5, 0.25, 38, 120],
  ]);
});

test("someone who may only listen writes nothing", () => {
  for (const readonly of [false, true]) {
    const { edits, type } = open([[0, 1, 60, 90]], { readonly });
    type("ctrl+a alt+ArrowUp Delete Enter");
    expect(edits).toHaveLength(readonly ? 0 : 3);
  }
});

test("any keys leave distinct notes inside the section, by at most one edit each", () => {
  const arrows = ["Left", "Right", "Up", "Down"].flatMap((way) =>
    ["", "shift+", "alt+", "alt+shift+"].map((held) => `${held}Arrow${way}`),
  );
  const others = "Enter Enter Enter End Home PageDown . , - = ctrl+a ctrl+c ctrl+v ctrl+d";
  const keys = [...arrows, ...others.split(" ")];
  let seed = 1;
  const pick = (items) => items[(seed = (seed * 48271) % 2147483647) % items.length];
  for (let round = 0; round < 12; round++) {
    const { editor, edits, type } = open([[0.0521, 0.7, 61, 64]]);
    for (let press = 0; press < 100; press++) {
      if (press % 25 === 0) editor.step = pick(editor.steps).step;
      const before = edits.length;
      const notes = type(pick(keys));
      expect(edits.length - before).toBeLessThan(2);
      expect(idsOf(notes).size).toBe(notes.length);
      expect(notes.filter(([at, lasts]) => !(at >= 0 && lasts > 0 && at + lasts < 8.001))).toEqual(
        [],
      );
    }
    expect(edits.length).toBeGreaterThan(5);
  }
});
