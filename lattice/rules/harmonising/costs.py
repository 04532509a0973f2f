"""What a setting owes its line and its singers, in bits, beyond what the rules say.

The rules know only the line's main notes, in C major or A minor. These costs know the real ones.
"""

from functools import lru_cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from lattice.rules.harmonising.skeleton import Skeleton
from music import Key
from music.chords import QUALITIES
from music.time import Floats, Ints

RANGES = {"S": (60, 81), "A": (53, 74), "T": (48, 69), "B": (40, 62)}
BARRED = 60.0  # only where there is no other way
BEYOND_RANGE = 3.0  # for each semitone
CROSSING = 12.0
CLASH = 5.0  # for a whole chord's time a semitone from the line
FOREIGN = 1.5  # a note that neither the key nor the line has
OFF_CHORD, OFF_ROOT = 25.0, 1.5  # where chords are asked for
NO_CHORD = 8.0
SECOND_LEADING_NOTE = 5.0
AWAY_AT_START, AWAY_AT_END = 3.0, 12.0
TRAVEL = 0.1  # for each semitone that a voice moves
# Bach's sharper chords are mostly passing, and these are held for a beat or more.
KINDS = {"major": 0.0, "minor": 0.0, "dominant": 0.5, "diminished": 1.5, "minor-seventh": 2.0}
POSITIONS = (0.0, 0.6, 3.5, 1.5)  # the bass on the root, third, fifth and seventh
AT_PAUSE = 3  # times as much, where a phrase ends


def note_costs(
    plan: Skeleton, key: Key, voices: str, given: str, voice: str, pitches: Ints
) -> Floats:
    """[chord, note]: what each of a voice's pitches costs, whatever the others sing."""
    classes, (low, high) = pitches % 12, RANGES[voice]
    cost = np.zeros((len(plan), len(pitches)))
    cost += BEYOND_RANGE * np.maximum(np.maximum(low - pitches, pitches - high), 0)

    heard = plan.roll > 0.1
    heard[np.arange(len(plan)), plan.main] = True
    if voices.index(voice) > voices.index(given):
        cost += CROSSING * (pitches > heard.argmax(axis=1)[:, None])
    else:
        cost += CROSSING * (pitches < 127 - heard[:, ::-1].argmax(axis=1)[:, None])

    apart = (np.arange(128)[:, None] - pitches) % 12
    cost += CLASH * plan.roll @ np.isin(apart, (1, 11))
    leading = (key.tonic - 1) % 12
    cost += SECOND_LEADING_NOTE * np.outer(plan.main % 12 == leading, classes == leading)
    at_home = np.isin(classes, [*key.scale, leading])
    asked = plan.root[:, None] >= 0
    cost += FOREIGN * (~at_home & ~asked & (heard @ (apart == 0) == 0))
    cost += OFF_CHORD * ~plan.tones[:, classes]
    if voice == "B":
        cost += OFF_ROOT * (asked & (classes != plan.root[:, None]))

    home = np.array(key.scale[:5:2])
    wanted = home[:1] if voice == "B" else home
    for at, away in ((0, AWAY_AT_START), (-1, AWAY_AT_END)):
        if plan.main[at] % 12 in home and not asked[at]:
            cost[at] += away * ~np.isin(classes, wanted)
    return cost


def parallel(was: Ints, now: Ints, other_was: Ints, other_now: Ints) -> NDArray[np.bool_]:
    """Whether two voices both move, from a fifth to a fifth or from an octave to an octave."""
    then, interval = np.abs(was - other_was) % 12, np.abs(now - other_now) % 12
    perfect = ((then == 0) | (then == 7)) & (was != now) & (other_was != other_now)
    return np.asarray(perfect & (interval == then))


@lru_cache(maxsize=16)
def chord_costs(key: Key, whole: bool) -> Floats:
    """[pitch classes as twelve bits, the bass's]: the chord that they are, or can yet become."""
    cost, sets = np.full((2**12, 12), NO_CHORD), np.arange(2**12)
    for (kind, sharpness), root in product(KINDS.items(), range(12)):
        classes = [(root + step) % 12 for step in QUALITIES[kind].intervals]
        # F, G♯ and C sound like F minor, but in A minor they are no chord.
        stray = NO_CHORD * (np.ptp([key.spell(each) for each in classes]) > 6)
        bits = [1 << each for each in classes]
        needed = (bits[0] | bits[1]) * whole
        cells = np.ix_((sets & ~sum(bits) == 0) & (sets & needed == needed), classes)
        cost[cells] = np.minimum(cost[cells], np.add(sharpness + stray, POSITIONS[: len(classes)]))
    return cost
