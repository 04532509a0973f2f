"""The bars of a melody over which candidates are compared."""

from dataclasses import dataclass

import numpy as np

from music import Song
from music.time import Ints
from scoring.stream import BEAT, Stream, steps

SHORTEST_TAIL = BEAT // 2  # of a note held into the stretch; less is only an overlap


@dataclass(frozen=True, eq=False)
class Stretch:
    numbers: tuple[int, ...]  # of its bars
    start: int  # in steps from the song's tick 0
    lines: Ints  # in steps from `start`

    @staticmethod
    def of(melody: Song, bars: tuple[int, int] | None = None) -> "Stretch":
        """From a first to a last bar, or else all of them. Raises ValueError for missing bars."""
        start, end = melody.span(*bars) if bars else (0, melody.end)
        inside = [bar for bar in melody.bars if start <= bar.start < end]
        lines = steps([start, *(bar.end for bar in inside)])
        return Stretch(tuple(bar.number for bar in inside), int(lines[0]), lines - lines[0])

    def cut(self, notes: Ints) -> tuple[Stream, Ints]:
        """What sounds in the stretch as a stream, and which of the rows its notes come from."""
        onset = notes[:, 0] - self.start
        end = onset + notes[:, 1]
        inside = np.flatnonzero((onset < self.lines[-1]) & ((onset >= 0) | (end >= SHORTEST_TAIL)))
        onset = np.maximum(onset, 0)
        trimmed = np.array([onset, np.minimum(end, self.lines[-1]) - onset, notes[:, 2]])
        return Stream(trimmed.T[inside], self.lines), inside
