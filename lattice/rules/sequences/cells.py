"""Terms as small whole numbers, for the notes that were written and those that might have been."""

from collections.abc import Sequence
from functools import cached_property, lru_cache

import numpy as np

from lattice import Lattice, Space
from lattice.maps import pack
from lattice.rules.collection import Collection
from lattice.rules.patterns import CUES, MOTIONS, Pattern, Term, moves
from music.time import Ints

ORDER = "SBAT"


def voice_of(pattern: Pattern) -> str:
    """The voice that a rule helps to pick."""
    return max(pattern.voices, key=ORDER.index)


class Slices:
    """What the student sees of some music. Notes are `Space.places`."""

    def __init__(self, space: Space, music: Collection) -> None:
        self.space, self.history = space, music.history
        self.places = space.places(music.pitch)
        self.cues = {"beat": music.beat, "fermata": music.fermata, "mode": music.minor}

    def __len__(self) -> int:
        return len(self.places)

    def cells(self, term: Term, rows: Ints, voice: str = "", notes: Ints | None = None) -> Ints:
        """A term's cell at some rows, with `notes` in place of those that `voice` has there.

        Where the term looks back too far, the cell is one past its last.
        """
        if term.cue:
            return self.cues[term.cue][rows]
        coder = coder_of(term.earlier(0), self.space)
        at = np.maximum(rows - term.back, 0)
        now = [
            notes if name == voice and notes is not None else self.places[:, axis][at]
            for name, axis in zip(term.voices, coder.axes, strict=True)
        ]
        if term.motion:
            now = [
                line - self.places[:, axis][at - 1]
                for line, axis in zip(now, coder.axes, strict=True)
            ]
        cells = coder(now)
        return (
            np.where(self.history[rows] >= term.reach, cells, coder.size) if term.reach else cells
        )

    def contexts(self, given: Sequence[Term], rows: Ints) -> Ints:
        """One number for each combination of the given terms' cells."""
        context = np.zeros(rows.shape, dtype=np.int64)
        for term in given:
            context = context * (size_of(term, self.space) + 1) + self.cells(term, rows)
        return context


class Coder:
    """Looks up a cell from each voice's place or, for a motion, from each voice's rise."""

    def __init__(self, term: Term, space: Space) -> None:
        self.term, self.space, self.axes = term, space, space.axes(term.voices)
        if term.motion:
            self._limit = MOTIONS[term.motion]
            self._values = 1 if term.motion == "relative" else len(self.axes)
            self.size: int = (2 * self._limit + 1) ** self._values
        else:
            self._partition = Lattice.of(space)[term.feature]
            self.size = self._partition.size

    def __call__(self, lines: list[Ints]) -> Ints:
        if self.term.motion:
            digits = [value + self._limit for value in moves(self.term.motion, lines)]
            return _mix(digits, [2 * self._limit + 1] * len(digits))
        return self._table.take(_mix(lines, [self.space.shape[axis] for axis in self.axes]))

    @cached_property
    def _table(self) -> Ints:
        labels = self._partition.labels.astype(np.int16)
        return np.asarray(self._partition.grid.spread(labels)).ravel()

    @cached_property
    def codes(self) -> Ints:
        """Each cell's packed value."""
        if not self.term.motion:
            return self._partition.codes(self.term.feature)
        digits = np.indices((2 * self._limit + 1,) * self._values).reshape(self._values, -1)
        return pack(digits - self._limit)


@lru_cache(maxsize=512)
def coder_of(term: Term, space: Space) -> Coder:
    return Coder(term, space)


def size_of(term: Term, space: Space) -> int:
    return CUES[term.cue] if term.cue else coder_of(term.earlier(0), space).size


def _mix(digits: list[Ints], bases: list[int]) -> Ints:
    """A mixed-radix number. The small arrays are added first, so that only one sum is large."""
    weights = np.cumprod([1, *bases[:0:-1]])[::-1].tolist()
    first, *rest = sorted((d * w for d, w in zip(digits, weights, strict=True)), key=np.size)
    return sum(rest, first)
