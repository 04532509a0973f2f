"""Notes as read-only columns, one row per note."""

from collections.abc import Iterable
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
        columns = np.broadcast_arrays(onset, duration, pitch, velocity, spelling, fermata)
        table = np.array(columns, dtype=np.int64).reshape(len(COLUMNS), -1)
        self._table: Ints = table[:, np.lexsort((table[1], table[2], table[0]))]
        self._table.flags.writeable = False
        if len(self) and (self.onset[0] < 0 or self.duration.min() < 1):
            raise ValueError("a note must start at tick 0 or later, and last at least a tick")
        if len(self) and (self._table[2:4].min() < 0 or self._table[2:4].max() > 127):
            raise ValueError("pitch and velocity must lie between 0 and 127")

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
        return Notes(*self._table[:, rows])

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
        return Notes(*np.hstack(tables)) if tables else Notes()

    def replace(self, **columns: ArrayLike) -> "Notes":
        return Notes(**(dict(zip(COLUMNS, self._table, strict=True)) | columns))

    def cut(self, start: int, end: int) -> "Notes":
        """The notes that begin from `start` and before `end`, stopped there and moved to 0."""
        inside = self[slice(*np.searchsorted(self.onset, [start, end]))]
        duration = np.minimum(inside.end, end) - inside.onset
        return inside.replace(onset=inside.onset - start, duration=duration)

    def transposed(self, semitones: int) -> "Notes":
        fifths = (semitones * 7 + 6) % 12 - 6
        spelling = np.where(self.spelling == UNSPELLED, UNSPELLED, self.spelling + fifths)
        return self.replace(pitch=self.pitch + semitones, spelling=spelling)
