"""Fuzzy ART: Carpenter, Grossberg and Rosen, "Fuzzy ART: fast stable learning and categorization
of analog patterns by an adaptive resonance system" (1991).

With ∧ the smaller of each pair and |x| a sum, an input x goes to the node w with the highest choice
|x∧w| / (α + |w|) among those whose match |x∧w| / |x| reaches the vigilance. That node moves to
β(x∧w) + (1−β)w. Where none matches, x becomes a new node.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from music.time import Floats, Ints

NEW = -1  # in place of a node, where none matches


class Probe(NamedTuple):
    """What learning each of several inputs would do."""

    node: Ints
    choice: Floats  # of that node. Where none matches, the best choice less 1.
    change: Floats  # δW: the share of its weight that the node would lose, or 1 for a new node


class FuzzyART:
    """Inputs lie between 0 and 1. With `complement`, each x is taken as (x, 1 − x).

    With a `capacity`, a new node takes the place of the one that has gone unused for longest.
    """

    def __init__(
        self,
        size: int,
        vigilance: float,
        rate: float = 1,
        alpha: float = 0.001,
        complement: bool = False,
        capacity: int | None = None,
    ) -> None:
        if not (0 <= vigilance <= 1 and 0 < rate <= 1 and alpha > 0):
            raise ValueError("vigilance lies from 0 to 1, rate above 0 up to 1, and alpha above 0")
        self.size, self.vigilance, self.rate, self.alpha = size, vigilance, rate, alpha
        self.complement, self.capacity = complement, capacity
        # Nodes run along the rows, since NumPy is quickest with a few long rows.
        self._weights = np.empty((size * (1 + complement), 0))  # [feature, node]
        self._totals = np.empty(0)
        self._last_used: list[int] = []
        self._clock = 0

    def __len__(self) -> int:
        return len(self._totals)

    @property
    def weights(self) -> Floats:
        """[node, feature]"""
        return self._weights.T.copy()

    def learn(self, pattern: ArrayLike) -> int:
        """Take in one input, and return its node."""
        x = self._coded(pattern)
        total = self.size if self.complement else x.sum()
        shared = np.minimum(self._weights, x[:, None])
        self._clock += 1
        if len(self):
            choice = self._choice(shared.sum(axis=0), total)
            if choice[node := int(choice.argmax())] >= 0:
                moved = self.rate * shared[:, node] + (1 - self.rate) * self._weights[:, node]
                return self._store(node, moved)
        if len(self) == self.capacity:
            return self._store(self._last_used.index(min(self._last_used)), x)
        self._weights = np.column_stack([self._weights, x])
        self._totals = np.append(self._totals, 0)
        self._last_used.append(0)
        return self._store(len(self) - 1, x)

    def probe(self, patterns: ArrayLike) -> Probe:
        """Try each row as an input, and learn nothing."""
        x = self._coded(patterns)
        overlap = np.minimum(self._weights, x[:, :, None]).sum(axis=1)
        return self._best(overlap, self.size if self.complement else x.sum(axis=1, keepdims=True))

    def probe_each(self, pattern: ArrayLike) -> Probe:
        """Try `pattern` with each feature in turn set to 1, as the next event would leave it.

        Those inputs differ from `pattern` in one place, so one comparison serves for them all.
        """
        x = self._coded(pattern)[:, None]
        shared = np.minimum(self._weights, x)
        overlap = self._weights[: self.size] - shared[: self.size]
        if self.complement:
            overlap -= shared[self.size :]
        overlap += shared.sum(axis=0)
        return self._best(overlap, self.size if self.complement else x.sum() + 1 - x)

    def _coded(self, patterns: ArrayLike) -> Floats:
        x = np.asarray(patterns, dtype=np.float64)
        if x.shape[-1:] != (self.size,) or not 0 <= x.min() <= x.max() <= 1:
            raise ValueError(f"an input is {self.size} numbers from 0 to 1")
        if self.complement:
            return np.concatenate([x, 1 - x], axis=-1)
        return x

    def _choice(self, overlap: Floats, total: Floats | float) -> Floats:
        """No choice reaches 1, so taking 1 from those that fail the match puts them below zero."""
        choice = overlap / (self._totals + self.alpha)
        choice -= overlap < self.vigilance * total
        return choice

    def _best(self, overlap: Floats, total: Floats | float) -> Probe:
        """`overlap` is [input, node]."""
        if not len(self):
            nothing = np.ones(len(overlap))
            return Probe(np.full(len(overlap), NEW), -nothing, nothing)
        choices = self._choice(overlap, total)
        at = np.arange(len(overlap)), choices.argmax(axis=1)
        choice, whole = choices[at], self._totals[at[1]]
        change = self.rate * (whole - overlap[at]) / (whole + 1e-300)
        unmatched = choice < 0
        at[1][unmatched], change[unmatched] = NEW, 1
        return Probe(at[1], choice, change)

    def _store(self, node: int, weights: Floats) -> int:
        self._weights[:, node], self._totals[node] = weights, weights.sum()
        self._last_used[node] = self._clock
        return node
