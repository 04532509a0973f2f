"""A rule as the student gets it: a partition, and the share that each cell should have."""

from dataclasses import dataclass
from functools import cached_property, reduce

import numpy as np

from lattice import Lattice, Partition, Space
from lattice.grids import Grid, grids
from lattice.memory import remembered
from lattice.rules.bending import bend_shares
from lattice.rules.collection import Collection
from lattice.rules.patterns import Pattern
from music.time import Floats, Ints

UNIFORM = 0.001  # mixed into the data, which keeps rules positive and in step with each other


@dataclass(frozen=True, eq=False)
class Target:
    pattern: Pattern
    partition: Partition
    observed: Floats

    @staticmethod
    def of(pattern: Pattern, collection: Collection, space: Space) -> "Target":
        partition = partition_of(pattern, space)
        places, shares = census(collection, space)
        cells = partition.labels[partition.grid.locate(places)]
        return Target(pattern, partition, np.bincount(cells, shares, partition.size).astype(float))

    @cached_property
    def shares(self) -> Floats:
        return (1 - UNIFORM) * self.observed + UNIFORM * self.partition.prior

    @property
    def codes(self) -> Ints:
        """[term, cell]"""
        return np.stack([self.partition.codes(term.feature) for term in self.pattern.target])

    def bent(self, deviation: float, seed: int) -> "Target":
        shares = bend_shares(self.observed, self.codes, self.pattern.id, deviation, seed)
        return Target(self.pattern, self.partition, shares)


@remembered
def census(collection: Collection, space: Space) -> tuple[Ints, Floats]:
    """Each different chord of a collection, as `Space.places`, and its share."""
    flat = np.ravel_multi_index(tuple(space.places(collection.pitch).T), space.shape)
    chords, counts = np.unique(flat, return_counts=True)
    return np.array(np.unravel_index(chords, space.shape)).T, counts / len(collection)


def partition_of(pattern: Pattern, space: Space) -> Partition:
    """The join of a pattern's features."""
    features = [term.feature for term in pattern.target]
    if len(features) == 1:
        return Lattice.of(space)[features[0]]
    return on_grid(pattern, next(grid for grid in grids(space) if suits(pattern, grid)))


def suits(pattern: Pattern, grid: Grid) -> bool:
    return all(grid.suits(term.feature) for term in pattern.target)


@remembered
def on_grid(pattern: Pattern, grid: Grid) -> Partition:
    parts = (Partition.of(term.feature, grid.space, grid) for term in pattern.target)
    return reduce(Partition.join, parts)
