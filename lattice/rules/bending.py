"""The deviation knob: a bent rule is flatter, and has new favourites of its own."""

import zlib

import numpy as np

from music.time import Floats, Ints

FLATTENING = 0.4  # at full deviation, the share of each log-probability that is lost
WHIM = 2.0  # and the most that is then added to it or taken away


def bend(logs: Floats, codes: Ints, id: str, deviation: float, seed: int) -> Floats:
    """Bend log-weights whose last axis runs over the values `codes`.

    A value's whim depends only on the rule, the seed and the value, so a histogram on a page is bent
    the same way as the one that the student follows.
    """
    mixed = codes.astype(np.uint64) + np.uint64(zlib.crc32(f"{id} {seed}".encode()))
    for _ in range(3):
        mixed *= np.uint64(0x9E3779B97F4A7C15)
        mixed ^= mixed >> np.uint64(32)
    whim = mixed / 2.0**63 - 1
    return np.asarray((1 - FLATTENING * deviation) * logs + WHIM * deviation * whim)


def bend_shares(shares: Floats, codes: Ints, id: str, deviation: float, seed: int) -> Floats:
    bent = np.exp(bend(np.log(shares), codes, id, deviation, seed))
    return np.asarray(bent / bent.sum())
