"""The deviation knob: a bent rule is flatter, and has new favourites of its own."""

import zlib

import numpy as np

from music.time import Floats, Ints

FLATTENING = 0.4  # at full deviation, the share of each log-probability that is lost
WHIM = 1.5  # and the most that is then added to it or taken away


def bend_shares(shares: Floats, codes: Ints, id: str, deviation: float, seed: int) -> Floats:
    """Bend histograms whose last axis runs over cells. `codes` is [cell] or [term, cell].

    A cell's whim depends only on the rule, the seed and its value, and an empty cell stays empty.
    So a histogram on a page is bent just as the one that the student follows.
    """
    mixed = np.full(shares.shape[-1], zlib.crc32(f"{id} {seed}".encode()), dtype=np.uint64)
    for row in np.atleast_2d(codes):
        mixed += row.astype(np.uint64)
        for _ in range(3):
            mixed *= np.uint64(0x9E3779B97F4A7C15)
            mixed ^= mixed >> np.uint64(32)
    whim = mixed / 2.0**63 - 1
    bent = shares ** (1 - FLATTENING * deviation) * np.exp(WHIM * deviation * whim)
    return np.asarray(bent / np.maximum(bent.sum(axis=-1, keepdims=True), 1e-300))
