"""Fit one voice's tables together.

With O a cell's observed count and E the count that the student expects, a table is updated by
θ ← ln((O + a) / (E·e^−θ + a)). The prior a keeps a rarely seen cell near θ = 0.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lattice.arrays import CPU, Array, Device
from lattice.rules.bending import bend_shares
from lattice.rules.sequences.tables import Layout, Sample, Table
from music.time import Floats

PRIOR = 2.0
SWEEPS = 5


@dataclass(frozen=True, eq=False)
class Goal:
    """The counts that one table is to bring about, at some of the sample's slices."""

    layout: Layout
    among: NDArray[np.bool_]
    counts: Floats  # [context, cell]

    @staticmethod
    def of(layout: Layout, among: NDArray[np.bool_]) -> "Goal":
        counts = np.bincount(layout.written, among, layout.shape[0] * layout.shape[1])
        return Goal(layout, among, counts.astype(np.float64, copy=False).reshape(layout.shape))

    def bent(self, id: str, deviation: float, seed: int) -> "Goal":
        shares = bend_shares(self.counts, self.layout.codes, id, deviation, seed)
        return Goal(self.layout, self.among, shares * self.counts.sum(axis=1, keepdims=True))


class Voice:
    """One voice's chances at every slice of a sample, once fitted to some goals."""

    def __init__(
        self,
        sample: Sample,
        name: str,
        goals: Sequence[Goal],
        paces: Sequence[float] = (1,) * SWEEPS,
        device: Device = CPU,
    ) -> None:
        self.device, self._written = device, sample.music.lines[name][sample.rows]
        width = len(sample.music.notes[name])
        # [slice, note]. Dividing by each row's total would cost a pass, so it is kept apart.
        self._odds = device.full((len(sample.rows), width), 1)
        self._scale = 1 / self.device.total(self._odds)
        self.weights = {goal: np.ones(goal.layout.shape, dtype=np.float32) for goal in goals}
        for pace in paces:
            for goal in goals:
                self._update(goal, pace)
            self._odds *= self._scale[:, None]
            self._scale = device.full((len(sample.rows),), 1)

    @property
    def tables(self) -> list[Table]:
        return [Table(g.layout.pattern, g.layout.contexts, w) for g, w in self.weights.items()]

    @property
    def bits(self) -> float:
        chances = self.device.get(self._odds)[np.arange(len(self._written)), self._written]
        return float(-np.log2(chances, dtype=np.float64).mean())

    def expected(self, goal: Goal) -> Floats:
        """[context, cell]: the counts that it would write at the goal's slices."""
        put, layout = self.device.put, goal.layout
        weights: Array = self._scale * put(goal.among)
        pooled = self.device.pool(self._odds, put(layout.groups), weights, len(layout.entries))
        counts = self.device.add_up(put(layout.entries), pooled, goal.counts.size)
        return counts.reshape(layout.shape)

    def _update(self, goal: Goal, pace: float) -> None:
        put, layout, weights = self.device.put, goal.layout, self.weights[goal]
        ratio = (goal.counts + PRIOR) / (self.expected(goal) + PRIOR * weights)
        step = ratio.astype(np.float32) ** pace
        weights *= step
        by_group = self.device.take(put(step.ravel()), put(layout.entries), 0)
        self._odds *= self.device.take(by_group, put(layout.groups), 0)
        self._scale = 1 / self.device.total(self._odds)
