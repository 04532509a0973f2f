"""Two collections counted as one, so that their cells are numbered alike."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lattice.names.cast import Cast
from lattice.names.reading import Reading
from lattice.rules import Collection, Pattern
from lattice.rules.collection import PER_SLICE, PER_VOICE


@dataclass(frozen=True)
class Pool:
    first: Collection
    second: Collection
    both: Collection
    cast: Cast

    @staticmethod
    def of(first: Collection, second: Collection) -> "Pool":
        """The thicker of the two loses inner voices, until both have the same."""
        voices = min(first.voices, second.voices, key=len)
        first, second = first.thinned(voices), second.thinned(voices)
        columns = {
            name: np.concatenate([getattr(first, name), getattr(second, name)])
            for name in PER_VOICE + PER_SLICE
        }
        both = Collection(first.pieces + second.pieces, name="", left_out=(), **columns)
        return Pool(first, second, both, Cast.of(first, second))


class Pooled(Reading):
    def __init__(self, pool: Pool, pattern: Pattern) -> None:
        super().__init__(pool.both, pattern, pool.cast)
        self.in_second: NDArray[np.bool_] = self.counts.rows >= len(pool.first)
