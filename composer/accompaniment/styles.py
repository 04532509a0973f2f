"""Which passages of a library could lend a melody their way of accompanying."""

import numpy as np

from composer.arrangement import Source
from composer.sketches import Catalogue, Sketch, metre_misfit, passages, tempo_misfit

LOOP = 4  # bars
METRE, SILENCE = 3.0, 3.0  # what these cost in a bar, where a doubling of the pace costs 1
WHIM = 0.35


def shortlist(melody: Sketch, catalogue: Catalogue, seed: int = 0) -> dict[Source, float]:
    """A passage of each song with an accompaniment, and how far it must bend, the least first."""
    found = {}
    for song, rows in catalogue.sketches.items():
        if not (options := passages(rows, "backing hits", LOOP)):
            continue
        costs = METRE * metre_misfit(rows, melody) + tempo_misfit(rows, melody)
        costs += SILENCE * ~rows["backing hits"].any(axis=1)
        costs += ~rows["lead hits"].any(axis=1)  # an introduction leaves no room for a tune
        costs[-1] += 1  # and a last bar is seldom part of the pattern
        # A song's luck is its own, so it offers the same passage in any library.
        random = np.random.default_rng([seed, len(rows), int(rows["notes"].sum())])
        whims = WHIM * random.gumbel(size=len(rows)) * bool(seed)
        cost, at, size = min((costs[a : a + n].mean() - whims[a], a, n) for a, n in options)
        found[Source(song=song, bars=(at + 1, at + size))] = cost + 1 - size / LOOP
    return dict(sorted(found.items(), key=lambda each: each[1]))
