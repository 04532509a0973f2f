import { expect, test } from "vitest";

import type { Arrangement, Entry } from "../../api/types";
import { put } from "./changes";
import { RoomState } from "./state.svelte";
import type { Edit, Message } from "./types";

const START = {
  shelf: {},
  sections: {},
  swing: 0,
  one_mode: false,
  mixer: {},
} satisfies Arrangement;

function entry(seq: number, id = `op${seq}`): Entry {
  return { seq, id, author: 1, name: "Ada", words: "", moved: null, created: "" };
}

function shelved(seq: number, id?: string): Message {
  return { type: "edit", entry: entry(seq, id), changes: [put(["shelf", `song${seq}`], seq)] };
}

function opened(...pending: Edit[]) {
  const state = new RoomState();
  state.pending = pending;
  state.receive({ type: "log", seq: 0, arrangement: START, entries: [] });
  return state;
}

function mine(...at: string[]): Edit {
  return { type: "edit", id: "mine", changes: [put(at, 50)], machine: false, carry: false };
}

test("edits count once and in order, however they arrive", () => {
  const state = opened();
  for (const seq of [2, 3, 2]) state.receive(shelved(seq));
  expect([state.seq, state.behind]).toEqual([0, true]);
  for (const seq of [1, 1]) state.receive(shelved(seq));
  expect([state.seq, state.behind]).toEqual([3, false]);
  expect(state.arrangement?.shelf).toEqual({ song1: 1, song2: 2, song3: 3 });
  expect(state.entries.map(({ seq }) => seq)).toEqual([1, 2, 3]);
  expect(START.shelf).toEqual({});
});

test("the whole arrangement mends a gap, and edits that had come early follow it", () => {
  const state = opened();
  state.receive(shelved(3));
  state.receive({ type: "log", seq: 2, arrangement: { ...START, swing: 10 }, entries: [] });
  expect(state.arrangement).toMatchObject({ swing: 10, shelf: { song3: 3 } });
});

test("an edit shows at once, and stays until the stored arrangement has caught up with it", () => {
  const state = opened(mine("swing"));
  state.receive({ type: "receipt", id: "mine", seq: 1, refused: null, retry: false });
  expect([state.arrangement?.swing, state.behind]).toEqual([50, true]);
  state.receive(shelved(1, "mine"));
  expect([state.pending, state.behind]).toEqual([[], false]);
});

test("a refused edit is taken back, unless it only came too fast", () => {
  const state = opened(mine("swing"));
  state.receive({ type: "receipt", id: "mine", seq: null, refused: "Wait", retry: true });
  expect(state.arrangement?.swing).toBe(50);
  state.receive({ type: "receipt", id: "mine", seq: null, refused: "No", retry: false });
  expect(state.arrangement?.swing).toBe(0);
});

test("an edit to a section that has gone does not bring part of it back", () => {
  expect(opened(mine("sections", "gone", "bars")).arrangement).toEqual(START);
});

test("an older mix never replaces a newer", () => {
  const state = opened();
  for (const seq of [2, 1])
    state.receive({ type: "mix", seq, mix: null, problem: `at ${seq}`, moved: null });
  expect(state.problem).toBe("at 2");
});
