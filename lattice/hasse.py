"""All the partitions that features make of a space, and the Hasse diagram of their order."""

from functools import cached_property, lru_cache

from lattice.features import Feature, features
from lattice.memory import remembered
from lattice.partition import Partition
from lattice.space import Space


class Lattice:
    """Everything is worked out when it is first asked for, and then remembered."""

    def __init__(self, space: Space) -> None:
        self.space = space
        self._order: dict[tuple[Feature, Feature], bool] = {}

    @staticmethod
    @lru_cache(maxsize=8)
    def of(space: Space) -> "Lattice":
        """The lattice that everything in this process shares."""
        return Lattice(space)

    def __getitem__(self, feature: Feature) -> Partition:
        return _partition(feature, self.space)

    def below(self, coarse: Feature, fine: Feature) -> bool:
        """Whether `fine` determines `coarse`."""
        if not set(coarse.voices) <= set(fine.voices):
            return self[coarse].size == 1
        if not fine.maps or fine == Feature(coarse.voices, coarse.maps[: len(fine.maps)]):
            return True
        if (coarse, fine) not in self._order:
            self._order[coarse, fine] = self[coarse] <= self[fine]
        return self._order[coarse, fine]

    def distinct(self, among: list[Feature]) -> dict[Feature, list[Feature]]:
        """The first feature of each partition with two cells or more, and all that make it."""
        names: dict[Feature, list[Feature]] = {}
        alike: dict[tuple[str, int], list[Feature]] = {}
        for feature in among:
            if self[feature].size > 1:
                rivals = alike.setdefault((feature.voices, self[feature].size), [])
                first = next((rival for rival in rivals if self.below(feature, rival)), feature)
                rivals += [feature] * (first == feature)
                names.setdefault(first, []).append(feature)
        return names

    @cached_property
    def names(self) -> dict[Feature, list[Feature]]:
        return self.distinct(list(features(self.space)))

    def find(self, partition: Partition) -> Feature | None:
        """The plainest feature that makes this partition, if any does."""
        return next((feature for feature in self.names if self[feature].same(partition)), None)

    def coarser(self, feature: Feature, among: list[Feature]) -> list[Feature]:
        """Those just below a feature, with none of `among` in between."""
        found: list[Feature] = []
        for other in sorted(among, key=lambda other: -self[other].size):
            if self._under(other, feature) and not any(self.below(other, f) for f in found):
                found.append(other)
        return found

    def finer(self, feature: Feature, among: list[Feature]) -> list[Feature]:
        """Those just above a feature, with none of `among` in between."""
        found: list[Feature] = []
        for other in sorted(among, key=lambda other: self[other].size):
            if not any(self.below(f, other) for f in found) and self._under(feature, other):
                found.append(other)
        return found

    def edges(self) -> list[tuple[Feature, Feature]]:
        """The Hasse diagram, as (coarser, finer) pairs."""
        nodes = sorted(self.names, key=lambda feature: self[feature].size)
        beneath: dict[Feature, set[Feature]] = {}
        edges = []
        for at, fine in enumerate(nodes):
            beneath[fine] = set()
            for coarse in reversed(nodes[:at]):
                if coarse not in beneath[fine] and self._under(coarse, fine):
                    edges.append((coarse, fine))
                    beneath[fine] |= beneath[coarse] | {coarse}
        return edges

    def _under(self, coarse: Feature, fine: Feature) -> bool:
        return self[coarse].size < self[fine].size and self.below(coarse, fine)


@remembered
def _partition(feature: Feature, space: Space) -> Partition:
    return Partition.of(feature, space)
