"""Notes as read-only columns, one row per note."""

from collections.abc import Iterable
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from music.pitch import UNSPELLED
from music.time import Ints

COLUMNS = ("onset", "duration", "pitch", "velocity", "spelling", "fermata")


class Notes:
    """Notes sorted by onset, then pitch. A single value fills its whole column.

    >>> Notes(onset=[4, 0], duration=4, pitch=[62, 60]).pitch
    array([60, 62])
    """

    __slots__ = ("_table",)

    def __init__(
        self,
        onset: ArrayLike = (),
        duration: ArrayLike = (),
        pitch: ArrayLike = (),
        velocity: ArrayLike = 80,
        spelling: ArrayLike = UNSPELLED,
        fermata: ArrayLike = False,
    ) -> None:
        columns = onset, duration, pitch, velocity, spelling, fermata
        table = np.empty((len(COLUMNS), *np.broadcast(*columns).shape), np.int64)
        for index, column in enumerate(columns):
            table[index] = column
        self._hold(_sorted(_checked(table.reshape(len(COLUMNS), -1))))

    def _hold(self, table: Ints) -> "Notes":
        self._table = table
        table.flags.writeable = False
        return self

    @staticmethod
    def _of(table: Ints) -> "Notes":
        """From a table that is already checked and sorted."""
        return Notes.__new__(Notes)._hold(table)

    @property
    def onset(self) -> Ints:
        return self._column(0)

    @property
    def duration(self) -> Ints:
        return self._column(1)

    @property
    def end(self) -> Ints:
        return self.onset + self.duration

    @property
    def pitch(self) -> Ints:
        """MIDI numbers, as they sound. For drums, General MIDI's percussion keys."""
        return self._column(2)

    @property
    def velocity(self) -> Ints:
        return self._column(3)

    @property
    def spelling(self) -> Ints:
        """Places on the line of fifths, or `UNSPELLED` where the source does not say."""
        return self._column(4)

    @property
    def fermata(self) -> NDArray[np.bool_]:
        return self._column(5).astype(np.bool_)

    def _column(self, index: int) -> Ints:
        column: Ints = self._table[index]
        return column

    def __len__(self) -> int:
        return int(self._table.shape[1])

    def __getitem__(self, rows: slice | NDArray[Any]) -> "Notes":
        chosen = self._table[:, rows]
        in_order = rows.step is None if isinstance(rows, slice) else np.asarray(rows).dtype == bool
        return Notes._of(chosen if in_order else _sorted(chosen.reshape(len(COLUMNS), -1)))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Notes) and np.array_equal(self._table, other._table)

    def __hash__(self) -> int:
        return hash(self._table.tobytes())

    def __reduce__(self) -> tuple[type["Notes"], tuple[Ints, ...]]:
        return Notes, tuple(self._table)  # so that a copy is read-only too

    def __repr__(self) -> str:
        return f"<{len(self)} notes>"

    @staticmethod
    def join(groups: Iterable["Notes"]) -> "Notes":
        tables = [group._table for group in groups]
        return Notes._of(_sorted(np.concatenate(tables, axis=1))) if tables else Notes()

    @staticmethod
    def grouped(
        group: Ints, onset: Ints, duration: Ints, pitch: Ints, velocity: Ints
    ) -> list["Notes"]:
        """The notes of each group, numbered from 0. It is quicker than making them one by one."""
        table = np.zeros((len(COLUMNS), len(group)), np.int64)
        table[0], table[1], table[2], table[3] = onset, duration, pitch, velocity
        table[4] = UNSPELLED
        table = _checked(table).take(np.lexsort((duration, pitch, onset, group)), axis=1)
        ends = np.bincount(group).cumsum().tolist()
        return [Notes._of(table[:, start:end]) for start, end in pairwise([0, *ends])]

    def replace(self, **columns: ArrayLike) -> "Notes":
        return Notes(**(dict(zip(COLUMNS, self._table, strict=True)) | columns))

    def cut(self, start: int, end: int) -> "Notes":
        """The notes that begin from `start` and before `end`, stopped there and moved to 0."""
        table = self._table[:, slice(*self.onset.searchsorted([start, end]))].copy()
        table[1] = np.minimum(table[1], end - table[0])
        table[0] -= start
        return Notes._of(table)

    def transposed(self, semitones: int) -> "Notes":
        fifths = (semitones * 7 + 6) % 12 - 6
        spelling = np.where(self.spelling == UNSPELLED, UNSPELLED, self.spelling + fifths)
        return self.replace(pitch=self.pitch + semitones, spelling=spelling)


def _checked(table: Ints) -> Ints:
    if table.size:
        onset, duration, *lowest = table[:4].min(axis=1).tolist()
        if onset < 0 or duration < 1:
            raise ValueError("a note must start at tick 0 or later, and last at least a tick")
        if min(lowest) < 0 or table[2:4].max() > 127:
            raise ValueError("pitch and velocity must lie between 0 and 127")
    return table


def _sorted(table: Ints) -> Ints:
    return table.take(np.lexsort((table[1], table[2], table[0])), axis=1)
