"""One voice's tables, and how they are fitted.

With O a cell's observed count and E the count that the student expects, a table is updated by
θ ← ln((O + a) / (E·e^−θ + a)). The prior a keeps a rarely seen cell near θ = 0.
"""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from lattice.arrays import CPU, Array, Device
from lattice.rules.bending import bend
from lattice.rules.patterns import Pattern
from lattice.rules.sequences.cells import Slices, coder_of, size_of, voice_of
from music.time import Floats, Ints

PRIOR = 3.0


@dataclass(frozen=True, eq=False)
class Table:
    pattern: Pattern
    contexts: Ints  # those that the collection has, in order
    weights: NDArray[np.float32]  # e^θ by [context, target cell], then a row for unseen contexts

    def index(self, music: Slices, rows: Ints) -> Ints:
        """[row, note]: where in `weights` each note that the voice could have is found."""
        voice, space = voice_of(self.pattern), music.space
        context = music.contexts(self.pattern.given, rows)
        row = np.searchsorted(self.contexts, context)
        row[self.contexts.take(row, mode="clip") != context] = len(self.contexts)
        notes = np.arange(space.shape[space.voices.index(voice)])
        cells = music.cells(self.pattern.target[0], rows[:, None], voice, notes)
        return row[:, None] * self.weights.shape[1] + cells

    def bent(self, music: Slices, deviation: float, seed: int) -> "Table":
        codes = np.append(coder_of(self.pattern.target[0], music.space).codes, 0)
        logs = bend(np.log(self.weights), codes, self.pattern.id, deviation, seed)
        return replace(self, weights=np.exp(logs, dtype=np.float32))


class Voice:
    """One voice's chances at every slice of a collection, under the tables so far."""

    def __init__(self, music: Slices, name: str, device: Device = CPU) -> None:
        self.music, self.name, self.device = music, name, device
        axis = music.space.voices.index(name)
        self.rows, self.written = np.arange(len(music)), music.places[:, axis]
        width = music.space.shape[axis]
        self.chances = device.full((len(music), width), 1 / width)  # [slice, note]
        self.tables: list[Table] = []
        self._ones = device.full((width, 1), 1)
        self._fitting: list[tuple[Array, Floats]] = []  # each table's index and observed counts

    @property
    def bits(self) -> float:
        chances = self.device.get(self.chances)[self.rows, self.written]
        return float(-np.log2(chances, dtype=np.float64).mean())

    def add(self, pattern: Pattern) -> None:
        """Fit a new table to what the others leave unexplained."""
        contexts = np.unique(self.music.contexts(pattern.given, self.rows))
        shape = len(contexts) + 1, size_of(pattern.target[0], self.music.space) + 1
        table = Table(pattern, contexts, np.ones(shape, dtype=np.float32))
        index = table.index(self.music, self.rows)
        observed = np.bincount(index[self.rows, self.written], minlength=table.weights.size)
        self.tables.append(table)
        self._fitting.append((self.device.put(index), observed + PRIOR))
        self._update(len(self.tables) - 1)

    def settle(self, sweeps: int = 1) -> None:
        """Refit each table in turn, given the others."""
        for at in list(range(len(self.tables))) * sweeps:
            self._update(at)

    def _update(self, at: int) -> None:
        table, (index, observed) = self.tables[at], self._fitting[at]
        old = table.weights.ravel()
        expected = self.device.add_up(index, self.chances, len(old))
        step = (observed / (expected + PRIOR * old)).astype(np.float32)
        self.chances *= self.device.take(self.device.put(step), index, 0)
        self.chances /= self.chances @ self._ones
        self.tables[at] = replace(table, weights=(old * step).reshape(table.weights.shape))


def chances(tables: list[Table], music: Slices, voice: str, rows: Ints) -> Floats:
    """[row, note]: one voice's chances in any music, under its fitted tables."""
    weights = np.ones((len(rows), music.space.shape[music.space.voices.index(voice)]))
    for table in tables:
        weights *= table.weights.take(table.index(music, rows))
    return np.asarray(weights / weights.sum(axis=1, keepdims=True))
