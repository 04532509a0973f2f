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
  const play = (seconds, loop = false) => {
    for (let step = 0; step < seconds * 8; step++) {
      sequencer.goRound(loop);
      sequencer.advance(1 / 8, loop);
    }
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

test("an edit leaves the notes that it keeps ringing", () => {
  const { sequencer, play } = rig(
    song([
      [0, 4, 60],
      [0, 4, 64],
    ]),
  );
  play(1);
  sequencer.load(
    song([
      [0, 2, 60],
      [0, 4, 67],
      [3, 1, 72],
    ]),
  );
  expect(play(0)).toBe("off 64, on 67");
  expect(play(3)).toBe("off 60, on 72, off 67, off 72");
});

test("a part added before another does not interrupt it", () => {
  const strings = { program: 48, drums: false, notes: [[0, 4, 60, 80]] };
  const piano = { program: 0, drums: false, notes: [[0, 4, 72, 80]] };
  const { sequencer, play } = rig({ ...song([]), parts: [strings] });
  play(1);
  sequencer.load({ ...song([]), parts: [piano, strings] });
  expect(play(0)).toBe("on 72");
  sequencer.load({ ...song([]), parts: [piano, { ...strings, program: 19 }] });
  expect(play(0)).toBe("off 60, on 60");
});

test("a range goes round by itself, and is entered from outside", () => {
  const { play } = rig(
    song([
      [0, 1, 60],
      [4, 1, 62],
      [5, 3, 64],
      [6, 1, 65],
    ]),
  );
  expect(play(3, [4, 6])).toBe("on 62, off 62, on 64, off 64, on 62, off 62");
});

test("a song with no parts still keeps time", () => {
  const { sequencer, play } = rig({ ...song([]), parts: [] });
  play(5, [0, 4]);
  expect(sequencer.position).toBe(1);
});

test.each([false, true, [2, 6]].map((loop) => [loop]))(
  "someone who joins late is where the others are, with loop %j",
  (loop) => {
    for (const seconds of [0.5, 3, 4.5, 21]) {
      const { sequencer, play } = rig(
        song([[0, 8, 60]], {
          tempos: [
            [0, 60],
            [4, 120],
          ],
        }),
      );
      sequencer.seek(2);
      play(seconds, loop);
      expect(sequencer.after(2, seconds, loop)).toBeCloseTo(sequencer.position);
    }
  },
);
