"""Find one stream's notes again in another, at any delay and transposition."""

from typing import NamedTuple

import numpy as np

from music.time import Ints
from scoring.stream import BEAT, Bools, runs

LONGEST_DELAY = 16 * BEAT
PROBES = 32  # notes that vote on where to look


class Echo(NamedTuple):
    delay: int
    interval: int  # in semitones, within the octave

    @property
    def reversed(self) -> "Echo":
        return Echo(-self.delay, -self.interval % 12)


def likeliest(source: Ints, target: Ints) -> Echo:
    """Where most of the source recurs in the target. Both are rows in order of onset."""
    probes = source[:: -(-len(source) // PROBES)]
    first, last = target[:, 0].searchsorted(probes[:, 0] + [[-LONGEST_DELAY], [LONGEST_DELAY + 1]])
    delay, _, interval = (target[runs(first, last - first)] - probes.repeat(last - first, axis=0)).T
    delays = np.arange(-LONGEST_DELAY, LONGEST_DELAY + 1)
    cells = (len(delays) + 2) * 12
    votes = np.bincount((delay + LONGEST_DELAY + 1) * 12 + interval % 12, minlength=cells)
    # A vote counts a step either way too. In a tie the shortest delay wins.
    votes = 3 * votes[12:-12] + 2 * (votes[:-24] + votes[24:])
    best = min(np.flatnonzero(votes == votes.max()), key=lambda cell: abs(delays[cell // 12]))
    return Echo(int(delays[best // 12]), int(best % 12))


def recurs(source: Ints, target: Ints, echo: Echo) -> Bools:
    """Which source notes the target plays at that echo, in any octave, to within a step."""
    known = np.sort(target[:, 0] + target[:, 2] % 12 * 2**40)
    wanted = source[:, 0] + echo.delay + (source[:, 2] + echo.interval) % 12 * 2**40
    found: Bools = known.searchsorted(wanted + 2) > known.searchsorted(wanted - 1)
    return found
