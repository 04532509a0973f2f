"""The bars of a melody, for the topics of form."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lattice.curriculum.score import Score, View
from lattice.memory import remembered
from music.time import Ints


@dataclass(frozen=True)
class Bars(View):
    """Bars in which a note starts, each known by its first slice. An upbeat is left out."""

    @classmethod
    def of(cls, score: Score) -> "Bars":
        starts = _table(score).starts
        return cls(score, starts[score.music.bar[starts] > 0])

    @property
    def _index(self) -> Ints:
        return np.searchsorted(_table(self.score).starts, self.rows)

    @property
    def until(self) -> Ints:
        return np.asarray(_table(self.score).stops[self._index] - 1)

    @property
    def piece(self) -> Ints:
        return self.score.music.piece[self.rows]

    @property
    def number(self) -> Ints:
        return self.score.music.bar[self.rows]

    @property
    def total(self) -> Ints:
        """How many bars the piece has, as written."""
        return np.asarray(self.score.music.bar[self.score.last][self.piece])

    @property
    def tune(self) -> Ints:
        """The same for bars with the same pitches in the same order."""
        return _table(self.score).tune[self._index]

    @property
    def contour(self) -> Ints:
        """The same for bars with the same ups and downs."""
        return _table(self.score).contour[self._index]

    @property
    def middle(self) -> Ints:
        """The slice that sounds half way through the bar, if it is as long as the one before."""
        starts, tick = _table(self.score).starts, self.score.music.tick
        halves = tick[self.rows] + (tick[self.rows] - tick[starts[self._index - 1]]) // 2
        spans = zip(self.rows, self.until, halves, strict=True)
        return np.array(
            [a + (tick[a + 1 : b + 1] <= half).sum() for a, b, half in spans], dtype=int
        )

    def beside(self, number: Ints | int) -> list["Bars"]:
        """Each bar after the bar of that number in its piece, where both exist."""
        every = Bars.of(self.score)
        width = int(every.number.max(initial=0)) + 1
        places, wanted = every.piece * width + every.number, self.piece * width + number
        found = np.isin(wanted, places) & (number > 0) & (number < width)
        return [every.where(np.searchsorted(places, wanted[found])), self.where(found)]


class _Table:
    def __init__(self, score: Score) -> None:
        self.starts = np.flatnonzero(score.first | (np.diff(score.music.bar, prepend=0) != 0))
        self.stops = np.append(self.starts[1:], len(score.rows))
        self.pitch = score.pitch[0]

    @cached_property
    def tune(self) -> Ints:
        return self._kinds(lambda line: line)

    @cached_property
    def contour(self) -> Ints:
        return self._kinds(lambda line: np.sign(line[1:] - line[:-1]))

    def _kinds(self, view: Callable[[Ints], Ints]) -> Ints:
        kinds: dict[bytes, int] = {}
        lines = np.split(self.pitch, self.starts[1:])
        return np.array([kinds.setdefault(view(line).tobytes(), len(kinds)) for line in lines])


_table = remembered(_Table)
