"""Partitions of a space of chords.

P ≤ Q when Q's cell determines P's: Q is finer and says more. So the join has more information than
either of two partitions, and the meet has less. Entropies are in bits.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lattice.features import Feature
from lattice.grids import Grid, grids
from lattice.maps import Values, pack
from lattice.memory import remembered
from lattice.space import Space
from music.time import Floats, Ints


@dataclass(frozen=True, eq=False)
class Partition:
    """`labels` gives the cell of each of the grid's points. Cells count from 0, with no gaps."""

    grid: Grid
    labels: NDArray[Any]

    @classmethod
    def of(cls, feature: Feature, space: Space, grid: Grid | None = None) -> "Partition":
        """The chords grouped by a feature's value. Cells are in one order on every grid."""
        space.axes(feature.voices)  # refuses voices that the space lacks
        grid = grid or next(grid for grid in grids(space) if grid.suits(feature))
        return cls(grid, number(feature.of(grid.points, grid.voices)).astype(np.int32))

    @cached_property
    def size(self) -> int:
        """The number of cells."""
        return int(self.labels.max()) + 1

    @cached_property
    def prior(self) -> Floats:
        """Each cell's share of the space."""
        return self.add_up(_shares(self.grid))

    def cells(self, chords: Ints) -> Ints:
        return self.labels[self.grid.locate(self.grid.space.places(chords))].astype(np.int64)

    def add_up(self, mass: NDArray[Any]) -> Floats:
        """The mass in each cell, from the mass at the grid's points."""
        return np.bincount(self.labels, mass, self.size).astype(np.float64, copy=False)

    def codes(self, feature: Feature) -> Ints:
        """Each cell's packed value under the feature that the partition was made from."""
        point = np.empty(self.size, dtype=np.int64)
        point[self.labels] = np.arange(len(self.labels))
        return pack(feature.of(self.grid.points[point], self.grid.voices))

    def __le__(self, other: "Partition") -> bool:
        if self.size > other.size or not determines(other._sample, self._sample, other.size):
            return False
        _, mine, theirs = self._beside(other)
        return determines(theirs, mine, other.size)

    def same(self, other: "Partition") -> bool:
        return self.size == other.size and self <= other

    def join(self, other: "Partition") -> "Partition":
        grid, mine, theirs = self._beside(other)
        return Partition(grid, number(np.stack([mine, theirs])))

    def meet(self, other: "Partition") -> "Partition":
        """Cells that overlap are merged, until none do."""
        from scipy.sparse import coo_array
        from scipy.sparse.csgraph import connected_components

        grid, mine, theirs = self._beside(other)
        overlaps = np.ones(len(mine), dtype=bool), (mine, theirs + self.size)
        graph = coo_array(overlaps, shape=(self.size + other.size,) * 2)
        return Partition(grid, connected_components(graph, directed=False)[1][mine].astype(int))

    def entropy(self, chords: Ints) -> float:
        return entropy(np.bincount(self.cells(chords)))

    def distance(self, other: "Partition", chords: Ints) -> float:
        """H(P|Q) + H(Q|P) on some chords: zero when each tells the other."""
        both = entropy(np.bincount(number(np.stack([self.cells(chords), other.cells(chords)]))))
        return max(2 * both - self.entropy(chords) - other.entropy(chords), 0.0)

    @cached_property
    def _sample(self) -> Ints:
        return np.asarray(self.labels[_probes(self.grid)])

    def _beside(self, other: "Partition") -> tuple[Grid, Ints, Ints]:
        """Both partitions' labels on one grid."""
        if self.grid == other.grid:
            return self.grid, self.labels, other.labels
        space = self.grid.space
        if space != other.grid.space:
            raise ValueError("these partitions divide different spaces")
        both = Feature(self.grid.voices + other.grid.voices)
        grid = next(grid for grid in grids(space) if grid.suits(both))
        shape = [
            n if v in grid.voices else 1 for v, n in zip(space.voices, space.shape, strict=True)
        ]
        mine, theirs = (np.broadcast_to(p.grid.spread(p.labels), shape) for p in (self, other))
        return grid, mine.ravel(), theirs.ravel()


def number(values: Values) -> Ints:
    """Number the distinct columns from 0, in an order that depends only on which there are."""
    code, span = np.zeros(values.shape[1], dtype=np.int64), 1
    for row in values[::-1] if values.size else ():
        low = int(row.min())
        width = int(row.max()) - low + 1
        if span * width > 2**62:
            code, span = number(code[None]), len(code)
        code, span = code * width + (row - low), span * width
    if span > 8 * len(code):
        return np.asarray(np.unique(code, return_inverse=True)[1])
    seen = np.zeros(span, dtype=bool)  # a table of the codes is far quicker than sorting them
    seen[code] = True
    return np.asarray((np.cumsum(seen) - 1)[code])


def number_codes(codes: Ints) -> Ints:
    """The same for rows of packed values, which are too wide to be combined as they are."""
    return number(np.stack([number(row[None]) for row in codes]) if len(codes) else codes)


def entropy(counts: NDArray[Any]) -> float:
    shares = counts[counts > 0] / counts.sum()
    return float((shares * np.log2(1 / shares)).sum())


def determines(fine: Ints, coarse: Ints, size: int) -> bool:
    """Whether each of `size` fine labels always comes with the same coarse one."""
    under = np.empty(size, dtype=coarse.dtype)
    under[fine] = coarse
    return bool((under[fine] == coarse).all())


@remembered
def _shares(grid: Grid) -> Floats:
    ones = np.ones(grid.space.shape, dtype=np.float32)
    return grid.project(ones).astype(np.float64) / grid.space.size


@remembered
def _probes(grid: Grid) -> Ints:
    """Chords that refute most false claims of order: clusters that share notes and intervals."""
    space, random = grid.space, np.random.default_rng(0)
    voices = len(space.shape)
    centres = random.integers(0, space.shape, (60, 1, voices))
    near = centres + random.choice([0, 0, 0, 1, 12], (60, 12, voices))
    swapped = random.permuted(centres.repeat(4, axis=1) + space.lowest, axis=2) - space.lowest
    places = np.concatenate([near, near[:, :4] + 1, swapped], axis=1).reshape(-1, voices)
    return grid.locate(space.places(places + space.lowest))
