"""A query, cut into the passages that are looked for one by one."""

from dataclasses import dataclass

import numpy as np

from music.similarity.comparisons import Bits, Comparison, Small
from music.similarity.fingerprints import Steps

MOST_PASSAGES = 12
FEWEST_STEPS = 3
AGAIN = 0.6  # what is left of a figure's surprise each time that it comes back


@dataclass(frozen=True)
class Passages:
    """Arrays of [step, passage]."""

    steps: Steps
    symbols: Small  # one fewer than the steps
    worth: Bits  # of arriving at each step as the query does

    @classmethod
    def of(cls, query: Steps, how: Comparison) -> "Passages":
        count = -(-len(query) // how.passage)
        length = min(len(query), -(-len(query) // count) + 1)
        starts = np.linspace(0, len(query) - length, count).round().astype(int)
        distinct = {}
        for start in starts:
            passage = query[start : start + length]
            symbols = how.symbols(*columns(passage))
            distinct.setdefault(symbols.tobytes(), (passage, symbols, _worth(symbols, how)))
        found = list(distinct.values())
        # A trill or a scale would match half the library, so it is asked about only if it is all.
        richest = max(worth.sum() for *_, worth in found)
        found = [each for each in found if each[2].sum() >= 0.6 * richest]
        spread = np.linspace(0, len(found) - 1, min(len(found), MOST_PASSAGES)).astype(int)
        steps, symbols, worth = zip(*(found[index] for index in spread), strict=True)
        return cls(np.stack(steps, 1), np.stack(symbols, 1), np.stack(worth, 1))


def columns(steps: Steps) -> tuple[Small, Small]:
    """Values and gaps, ready for subtraction."""
    return steps["value"].astype(np.int16), steps["gap"].astype(np.int16)


def _worth(symbols: Small, how: Comparison) -> Bits:
    said = symbols.tolist()
    figures = [tuple(said[max(end - 2, 0) : end + 1]) for end in range(len(said))]
    repeats = np.array([min(figures[:end].count(figure), 3) for end, figure in enumerate(figures)])
    return np.append(0, how.surprise(symbols) * AGAIN**repeats).astype(np.float32)
