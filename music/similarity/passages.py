"""A query, cut into the passages that are looked for one by one."""

from dataclasses import dataclass

import numpy as np

from music.similarity.comparisons import Bits, Comparison, Small
from music.similarity.fingerprints import Steps

MOST_PASSAGES = 12
FEWEST_STEPS = 3
PLAIN = 0.6  # a passage with less than this share of the richest one's evidence is left out
AGAIN = 0.6  # what is left of a figure's surprise each time that it comes back


@dataclass(frozen=True)
class Passages:
    """Arrays of [step, passage]."""

    steps: Steps
    symbols: Small  # one fewer than the steps
    worth: Bits  # of arriving at each step as the query does

    @classmethod
    def of(cls, query: Steps, how: Comparison) -> "Passages":
        rounds = 2 * max(len(np.unique(query["value"])), 4)
        count = -(-len(query) // (min(rounds, how.passage) if how.loops else how.passage))
        length = min(len(query), -(-len(query) // count) + 1)
        starts = np.linspace(0, len(query) - length, count).round().astype(int)
        steps = query[starts + np.arange(length)[:, None]]
        symbols = how.symbols(*columns(steps))
        distinct = np.sort(np.unique(symbols, axis=1, return_index=True)[1])
        worth = np.stack([_worth(symbols[:, each], how) for each in distinct], axis=1)
        # A trill or a scale would match half the library, so it is asked about only if it is all.
        rich = np.flatnonzero(worth.sum(axis=0) >= PLAIN * worth.sum(axis=0).max())
        kept = rich[np.linspace(0, len(rich) - 1, min(len(rich), MOST_PASSAGES)).astype(int)]
        return cls(steps[:, distinct[kept]], symbols[:, distinct[kept]], worth[:, kept])


def columns(steps: Steps) -> tuple[Small, Small]:
    """Values and gaps, ready for subtraction."""
    return steps["value"].astype(np.int16), steps["gap"].astype(np.int16)


def _worth(symbols: Small, how: Comparison) -> Bits:
    said = symbols.tolist()
    figures = [tuple(said[max(end - 2, 0) : end + 1]) for end in range(len(said))]
    repeats = np.array([min(figures[:end].count(figure), 3) for end, figure in enumerate(figures)])
    return np.append(0, how.surprise(symbols) * AGAIN**repeats).astype(np.float32)
