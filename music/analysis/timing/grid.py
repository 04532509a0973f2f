"""Put played attacks on the grid. Each beat is divided in the plainest way that fits it.

How often each division is used, and how exactly the person plays, are learned from the piece
itself, so a waltz in triplets gets triplets where a march would get a dotted rhythm.
"""

import numpy as np

from music.time import Floats

DIVISIONS = np.array([1, 2, 4, 3, 6, 8, 12])
USUAL = {
    False: np.array([3, 3, 3, 0.6, 0.15, 0.15, 0.01]),
    True: np.array([3, 0.1, 0.03, 5, 2, 0.001, 0.1]),  # in compound time
}
EARLY = 0.1  # of a beat: an attack that comes this much before a beat is judged with it
COLLISION = 4.0  # what it costs to put two attacks in one place
FAVOUR = 1.8  # a power, above 1 so that a piece's usual divisions crowd out its rare ones
ROUNDS = 4


def snap(places: Floats, periods: Floats, compound: bool) -> Floats:
    """The places, in beats, on which attacks were meant. `periods` are their beats' seconds."""
    beat = np.unique(np.floor(places + EARLY), return_inverse=True)[1]
    meant = np.rint(places * DIVISIONS[:, None]) / DIVISIONS[:, None]  # [division, attack]
    missed = ((meant - places) * periods) ** 2
    fuss = np.log(DIVISIONS[:, None]) / 2 + COLLISION * (np.diff(meant, prepend=-np.inf) == 0)
    shares, variance = USUAL[compound], 0.025**2
    for _ in range(ROUNDS):
        costs = fuss + 4 * np.log1p(missed / (7 * variance))  # Student's t
        by_beat = np.array([np.bincount(beat, row) for row in costs])
        odds = np.log(shares)[:, None] - by_beat
        chance = np.exp(odds - np.logaddexp.reduce(odds))
        shares = USUAL[compound] + chance.sum(axis=1) ** FAVOUR
        variance = max(float((chance[:, beat] * missed).sum(axis=0).mean()), 0.01**2)
    chosen = meant[chance.argmax(axis=0)[beat], np.arange(len(places))]
    return np.maximum.accumulate(np.maximum(chosen, 0))
