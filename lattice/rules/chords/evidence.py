"""Whether a gap between a collection and the student is more than chance."""

import numpy as np

from lattice import Partition
from lattice.rules.chords.lifting import TINY
from lattice.rules.collection import Collection
from music.time import Floats

STRETCHES = 10

# E[O ln(O/m)], half the mean G statistic of a cell whose count O is Poisson with mean m.
_MEANS = np.array([0, 0.001, 0.01, 0.03, 0.1, 0.2, 0.5, 1, 2, 5, 20])
_NOISE = np.array([0, 0.007, 0.046, 0.106, 0.237, 0.349, 0.503, 0.573, 0.570, 0.523, 0.5])


def could_be_chance(partition: Partition, music: Collection, held: Floats, gap: float) -> bool:
    """`held` is the student's histogram, and `gap` the collection's divergence from it."""
    return gap <= _luck(held, len(music.fresh)) or not _carries_over(partition, music, held)


def _luck(held: Floats, count: int) -> float:
    """A gap that `count` chords drawn from the student itself would hardly ever exceed."""
    mean = float(np.interp(held * count, _MEANS, _NOISE).sum())
    return float((mean + 4 * mean**0.5 + 2) / count / np.log(2))


def _carries_over(partition: Partition, music: Collection, held: Floats) -> bool:
    """Whether the rule, as the rest of the collection has it, helps to predict each stretch.

    Neighbouring chords are alike, so one piece's habit can pass for a rule by its counts alone.
    """
    cells = partition.cells(music.pitch[music.fresh])
    stretch = np.arange(len(cells)) * STRETCHES // len(cells)
    counts = np.bincount(stretch * len(held) + cells, minlength=STRETCHES * len(held))
    counts = counts.reshape(STRETCHES, -1)
    rest = counts.sum(axis=0) - counts
    odds = rest / rest.sum(axis=1, keepdims=True) / np.maximum(held, TINY)
    return bool((counts * np.log((odds + 1) / 2)).sum() > 0)
