import { expect, test } from "vitest";

import { Sequencer } from "./sequencer";

/** At 60 quarters a minute, so that a second is a quarter note. */
function song(notes, { bars = 2, beats = 4, start = 0, tempos = [[0, 60]] } = {}) {
  return {
    parts: [{ notes: notes.map((note) => [...note, 80]) }],
    bars: Array.from({ length: bars }, (_, i) => ({
      number: start ? i : i + 1,
      start: i * beats,
      end: (i + 1) * beats,
    })),
    tempos,
    start,
  };
}

function rig(first) {
  const heard = [];
  const sequencer = new Sequencer({
    choose: () => {},
    noteOn: (_, pitch) => heard.push(`on ${pitch}`),
    noteOff: (_, pitch) => heard.push(`off ${pitch}`),
  });
  sequencer.load(first);
  const play = (seconds) => {
    for (let step = 0; step < seconds * 8; step++) sequencer.advance(1 / 8);
    return heard.splice(0).join(", ");
  };
  return { sequencer, play };
}

test("a repeated note is released before it is struck again", () => {
  const { play } = rig(
    song([
      [0, 0.3334, 60],
      [0.3333, 1, 60],
    ]),
  );
  expect(play(2)).toBe("on 60, off 60, on 60, off 60");
});

test("a short note inside a long one of the same pitch does not cut it off", () => {
  const { play } = rig(
    song([
      [0, 4, 60],
      [1, 1, 60],
    ]),
  );
  expect(play(3)).toBe("on 60, off 60, on 60");
  expect(play(1)).toBe("off 60");
});

test("it follows a change of tempo", () => {
  const { sequencer, play } = rig(
    song([[0, 8, 60]], {
      tempos: [
        [0, 60],
        [2, 120],
      ],
    }),
  );
  play(3);
  expect(sequencer.position).toBe(4);
});

test("a new song takes over at the same place in the same bar", () => {
  const { sequencer, play } = rig(song([[0, 8, 60]]));
  play(6);
  sequencer.load(song([[3, 3, 67]], { beats: 3 }));
  expect(sequencer.position).toBe(4.5);
  expect(play(2)).toBe("off 60, on 67, off 67");
});

test("a loop with a pickup lasts whole bars", () => {
  const room = rig(
    song(
      [
        [3, 1, 55],
        [4, 3, 60],
      ],
      { start: 3 },
    ),
  );
  expect(room.sequencer.loop).toEqual({ start: 3, end: 7 });
  const full = rig(
    song(
      [
        [3, 1, 55],
        [7, 1, 60],
      ],
      { start: 3 },
    ),
  );
  expect(full.sequencer.loop).toEqual({ start: 0, end: 8 });
});
