"""Which cells are exceptions."""

import numpy as np
from numpy.typing import NDArray

from lattice.rules import Counts
from music.time import Floats, Ints

TAIL = 0.05


def in_tail(context: Ints, counts: Ints, tail: float = TAIL) -> NDArray[np.bool_]:
    """For the counts of some cells, each with its context: whether it is an exception."""
    span = int(counts.max(initial=0)) + 1
    rank = context * span + counts
    order = np.argsort(rank)
    running = np.append(0, counts[order].cumsum())
    no_commoner = running[np.searchsorted(rank[order], rank, side="right")]
    before = running[np.searchsorted(rank[order], context * span)]
    totals = np.bincount(context, counts)[context]
    return np.asarray((no_commoner - before <= tail * totals) & (tail * totals >= 1))


def standing(counts: Counts) -> tuple[Floats, NDArray[np.bool_]]:
    """For each counted slice: its cell's share of its context, and whether it is an exception."""
    pairs, context = counts.pairs, counts.contexts.index
    times = np.bincount(pairs)
    owner = np.zeros(len(times), dtype=np.int64)
    owner[pairs] = context
    return times[pairs] / counts.contexts.counts[context], in_tail(owner, times)[pairs]
