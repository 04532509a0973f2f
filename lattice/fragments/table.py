"""Read-only columns of one length, and the array idioms that go with them."""

from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from music.time import Floats, Ints

Bools = NDArray[np.bool_]


@dataclass(frozen=True, eq=False)
class Table:
    """A dataclass whose fields are all columns."""

    def __post_init__(self) -> None:
        for column in vars(self).values():
            column.flags.writeable = False

    def __len__(self) -> int:
        return len(next(iter(vars(self).values())))

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and all(
            np.array_equal(column, getattr(other, name)) for name, column in vars(self).items()
        )

    def __hash__(self) -> int:
        return hash(tuple(column.tobytes() for column in vars(self).values()))

    def __getitem__(self, rows: NDArray[Any]) -> Self:
        return type(self)(*(column[rows] for column in vars(self).values()))

    def __add__(self, other: Self) -> Self:
        pairs = zip(vars(self).values(), vars(other).values(), strict=True)
        return type(self)(*(np.concatenate(pair) for pair in pairs))

    def replace(self, **columns: NDArray[Any]) -> Self:
        return replace(self, **columns)


def locate(starts: Ints, times: Ints) -> Ints:
    """For each time, the index of the last start at or before it."""
    return np.searchsorted(starts, times, side="right") - 1


def expand(first: Ints, stop: Ints) -> tuple[Ints, Ints]:
    """Every index from each `first` up to its `stop`, and before it the row that it came from."""
    count = stop - first
    row = np.repeat(np.arange(len(first)), count)
    return row, np.arange(len(row)) + (first - count.cumsum() + count)[row]


def run_starts(*columns: NDArray[Any]) -> Bools:
    """The rows that differ from the row before in any column."""
    starts = np.ones(len(columns[0]), dtype=np.bool_)
    starts[1:] = np.logical_or.reduce([column[1:] != column[:-1] for column in columns])
    return starts


def ranks(*columns: NDArray[Any]) -> Ints:
    """Each row's place, from 0, in its run of equal rows."""
    rows = np.arange(len(columns[0]))
    return rows - np.maximum.accumulate(rows * run_starts(*columns))


def cheapest_path(cost: Floats, links: Floats) -> list[int]:
    """Viterbi, given [step, state] and, from each step to the next, [step, state before, state]."""
    total = cost.copy()
    for index in range(1, len(total)):
        total[index] += (total[index - 1][:, None] + links[index - 1]).min(axis=0)
    path = [int(total[-1].argmin())]
    for index in range(len(total) - 2, -1, -1):
        path.append(int((total[index] + links[index, :, path[-1]]).argmin()))
    return path[::-1]


def least(group: Ints, values: Ints, groups: int, default: int) -> Ints:
    """The least of `default` and each group's values."""
    result = np.full(groups, default)
    np.minimum.at(result, group, values)
    return result


def carry(known: Bools) -> Ints:
    """For each row, the last known row up to it, or failing that the first known row."""
    return np.maximum.accumulate(np.where(known, np.arange(len(known)), known.argmax()))
