import { expect, test } from "vitest";

import { RoomState } from "./state.svelte";

function log(seq, tempo, seqs = [seq]) {
  const arrangement = { shelf: [], sections: [{ id: "a", slots: {}, first: "melody" }], tempo };
  return { type: "log", seq, arrangement, entries: seqs.map((seq) => ({ seq })) };
}

function after(...messages) {
  const state = new RoomState();
  for (const message of messages) state.receive(message);
  return state;
}

test("a stale score never replaces a newer one", () => {
  const state = after({ type: "mix", seq: 5, mix: "newer" }, { type: "mix", seq: 4, mix: "stale" });
  expect(state.mix).toBe("newer");
});

test("logs that come late or twice change nothing", () => {
  const state = after(log(2, 90), log(1, 80), log(2, 90));
  expect(state.arrangement.tempo).toBe(90);
  expect(state.entries).toEqual([{ seq: 1 }, { seq: 2 }]);
});

test("it asks again from before a gap", () => {
  expect(after(log(2, 80, [1, 2]), log(4, 90)).unbroken).toBe(2);
  expect(after(log(2, 80, [1, 2]), log(4, 90, [3, 4])).unbroken).toBe(4);
});

test("a pending edit shows at once, and goes when it is refused", () => {
  const state = after(log(1, 80));
  state.pending = [{ type: "edit", id: "mine", edit: { type: "tempo", tempo: 100 } }];
  expect(state.arrangement.tempo).toBe(100);
  state.receive({ type: "receipt", id: "mine", refused: "No." });
  expect(state.arrangement.tempo).toBe(80);
});
