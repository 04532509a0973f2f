"""A histogram, with the questions that a sentence asks of one."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from typing import Generic, TypeVar

Cell = TypeVar("Cell", bound=Hashable)
Group = TypeVar("Group", bound=Hashable)


class Tally(Generic[Cell]):
    def __init__(self, counts: Iterable[tuple[Cell, int]]) -> None:
        self.counts: Counter[Cell] = Counter()
        for cell, count in counts:
            self.counts[cell] += count
        self.total = self.counts.total()

    def __len__(self) -> int:
        return len(self.counts)

    def __getitem__(self, cell: Cell) -> float:
        """A cell's share."""
        return self.counts[cell] / max(self.total, 1)

    def share(self, test: Callable[[Cell], object]) -> float:
        return self.where(test).total / max(self.total, 1)

    def where(self, test: Callable[[Cell], object]) -> "Tally[Cell]":
        return Tally((cell, count) for cell, count in self.counts.items() if test(cell))

    def by(self, group: Callable[[Cell], Group | None]) -> "Tally[Group]":
        """The tally of groups of cells, without the cells that have no group."""
        groups = ((group(cell), count) for cell, count in self.counts.items())
        return Tally((name, count) for name, count in groups if name is not None)

    def top(self, most: int | None = None) -> list[Cell]:
        return [cell for cell, _ in self.counts.most_common(most)]

    @property
    def commonest(self) -> Cell:
        return self.top(1)[0]

    def covering(self, share: float) -> list[Cell]:
        """The fewest cells that make up this share."""
        left, cells = share * self.total, []
        for cell, count in self.counts.most_common():
            if left > 0:
                cells.append(cell)
            left -= count
        return cells


def quantile(tally: Tally[int], share: float) -> int:
    left = share * tally.total
    for number in sorted(tally.counts):
        left -= tally.counts[number]
        if left <= 0:
            break
    return number
