"""A pattern's counts in a collection."""

from collections.abc import Callable
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from lattice.memory import remembered
from lattice.names.cast import MODES, Cast
from lattice.names.phrasing import Phrasing
from lattice.names.tally import Tally
from lattice.names.terms import Numbers
from lattice.rules import Collection, Counts, Pattern, Term
from lattice.rules.counting import Side, Value, key_of
from music.pitch import Mode
from music.time import Ints


class Values:
    """The values that occur on one side of a pattern, by index and by key."""

    def __init__(self, side: Side) -> None:
        self.side = side

    def __getitem__(self, at: int) -> Value:
        return self.side.value(at)

    @cached_property
    def index(self) -> dict[str, int]:
        return {key: at for at, key in enumerate(_keys(self.side).astype(str).tolist())}


@remembered
def _keys(side: Side) -> NDArray[np.bytes_]:
    """As an array, which is a fraction of the size of a dictionary."""
    return np.array(side.keys(), dtype=bytes)


class Reading(Phrasing):
    def __init__(self, collection: Collection, pattern: Pattern, cast: Cast | None = None) -> None:
        super().__init__(pattern, cast or Cast.of(collection))
        self.collection = collection
        self.counts = self._count()
        self.cells, self.contexts = Values(self.counts.cells), Values(self.counts.contexts)

    def _count(self) -> Counts:
        return Counts.of(self.collection, self.pattern)

    def given(self, *terms: Term) -> "Reading":
        """The same target, given other terms."""
        return Reading(self.collection, Pattern(self.pattern.target, terms), self.cast)

    def context_at(self, key: str) -> int:
        if not self.givens or key not in self.contexts.index:
            raise ValueError(f"this music has no context {key[:60]!r} under this rule")
        return self.contexts.index[key]

    def within(self, context: int | None) -> NDArray[np.bool_]:
        """Which counted slices have a context. None stands for any."""
        index = self.counts.contexts.index
        return np.ones(len(index), dtype=bool) if context is None else index == context

    def histogram(self, chosen: NDArray[np.bool_]) -> Ints:
        return np.bincount(self.counts.cells.index[chosen], minlength=len(self.counts.cells))

    def tally(self, chosen: NDArray[np.bool_]) -> Tally[Numbers]:
        """The first target's values at some counted slices."""
        counts = self.histogram(chosen).tolist()
        return Tally((self.cells[at][0], count) for at, count in enumerate(counts) if count)

    def count(self, context: Value, cell: Value) -> int:
        at = self.cells.index.get(key_of(cell), -1)
        within = self.within(self.contexts.index.get(key_of(context), -1))
        return int((self.counts.cells.index[within] == at).sum())

    @cached_property
    def moved(self) -> NDArray[np.bool_]:
        """The slices where something happens: those that a sequence rule's sentence may pick."""
        cells, contexts = self.counts.cells, self.counts.contexts
        if self.follows_itself:
            last = contexts.codes[self.last]
            return np.asarray(cells.codes[0][cells.index] != last[contexts.index])
        if self.is_motion:
            return self.having(any)
        return self.within(None)

    def having(self, test: Callable[[Numbers], bool]) -> NDArray[np.bool_]:
        """The counted slices at which the first target's value passes a test."""
        cells = self.counts.cells
        return np.array([test(self.cells[at][0]) for at in range(len(cells))], bool)[cells.index]

    def usual_mode(self, chosen: NDArray[np.bool_]) -> Mode:
        minor = self.collection.minor[self.counts.rows[chosen]]
        return MODES[2 * int(minor.sum()) > len(minor)]
