"""A rule as the student gets it: a partition, and the share that each cell should have."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from lattice import Feature, Lattice, Space
from lattice.rules.bending import bend_shares
from lattice.rules.collection import Collection
from music.time import Floats

UNIFORM = 0.001  # mixed into the data, which keeps rules positive and in step with each other


@dataclass(frozen=True, eq=False)
class Target:
    feature: Feature
    shares: Floats

    def bent(self, space: Space, deviation: float, seed: int) -> "Target":
        codes = Lattice.of(space)[self.feature].codes(self.feature)
        return replace(
            self, shares=bend_shares(self.shares, codes, self.feature.id, deviation, seed)
        )


@lru_cache(maxsize=256)
def target(feature: Feature, collection: Collection, space: Space) -> Target:
    partition = Lattice.of(space)[feature]
    counts = np.bincount(partition.cells(collection.pitch), minlength=partition.size)
    return Target(feature, (1 - UNIFORM) * counts / len(collection) + UNIFORM * partition.prior)
