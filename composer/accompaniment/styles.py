"""Which passages of a library could lend a melody their way of accompanying."""

import numpy as np

from composer.arrangement import Source
from composer.sketches import Library, Sketch, metre_misfit, passages, tempo_misfit

LOOP = 4  # bars
METRE, TEMPO = 3.0, 1.0  # what a misfit in each costs
ENDING = 1.0  # a song's last bar is seldom part of its pattern
WHIM = 0.35


def shortlist(melody: Sketch, library: Library, count: int, seed: int = 0) -> list[Source]:
    """The passages that need least bending to the melody's metre and pace, one from each song."""
    random, found = np.random.default_rng(seed), []
    for song, sketch in library.sketches.items():
        played = sketch.backing_hits.any(axis=1)
        if not played.any():
            continue
        costs = METRE * metre_misfit(sketch, melody) + METRE * ~played
        costs += ~sketch.lead_hits.any(axis=1)  # an introduction does not leave room for a tune
        costs[-1] += ENDING
        whims = WHIM * random.gumbel(size=len(sketch)) * bool(seed)
        cost, at, size = min(
            (costs[at : at + size].mean() - whims[at], at, size)
            for at, size in passages(played, LOOP)
        )
        cost += TEMPO * tempo_misfit(sketch, melody) + (LOOP - size) / LOOP
        found.append((cost, Source(song=song, bars=(at + 1, at + size))))
    return [source for _, source in sorted(found, key=lambda each: each[0])[:count]]
