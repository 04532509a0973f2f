"""Passing notes, which fill a voice's thirds where the line stands still."""

import numpy as np

from lattice.rules.harmonising.costs import parallel
from lattice.rules.harmonising.skeleton import SLACK, Skeleton
from music import QUARTER, Key, Notes
from music.time import Ints

VELOCITY = 66


def voices_of(plan: Skeleton, pitch: Ints, given: int, line: Notes, key: Key) -> list[Notes]:
    """The notes of each voice of `pitch`, which is [chord, voice]. The `given` one is the line."""
    length = plan.end - plan.start
    share = np.where(length == 3 * QUARTER // 2, QUARTER // 2, np.minimum(length // 2, QUARTER))
    between = np.where(_room(plan, pitch, line, key)[:, None], _steps(pitch, key), 0)
    taken = np.zeros(len(plan), dtype=bool)
    written = {given: line}
    for axis in reversed(range(pitch.shape[1])):  # the bass has first choice
        if axis == given:
            continue
        own, passing = pitch[:, axis], between[:, axis]
        passes = (passing > 0) & ~taken & _clean(plan, pitch, axis, given, passing)
        taken |= passes
        held = Notes(plan.start, length - share * passes, own, VELOCITY)
        steps = Notes((plan.end - share)[passes], share[passes], passing[passes], VELOCITY)
        written[axis] = Notes.join([held, steps])
    return [written[axis] for axis in sorted(written)]


def _room(plan: Skeleton, pitch: Ints, line: Notes, key: Key) -> np.ndarray:
    """The chords that run straight on to the next, in the key, under one note of the line."""
    still = line.onset.searchsorted(plan.start + SLACK) == line.onset.searchsorted(plan.end - SLACK)
    plain = np.isin(pitch % 12, key.scale).all(axis=1)
    joined = (plan.end == np.roll(plan.start, -1)) & (plan.end - plan.start >= QUARTER)
    return np.asarray(still & joined & ~plan.pause & plain & np.roll(plain, -1))


def _steps(pitch: Ints, key: Key) -> Ints:
    """[chord, voice]: the note of the scale within a third to the next chord, or 0."""
    scale = np.flatnonzero(np.isin(np.arange(140) % 12, key.scale))
    degree = scale.searchsorted(pitch)
    move = np.roll(degree, -1, axis=0) - degree
    return np.where(np.abs(move) == 2, scale[degree + np.sign(move)], 0)


def _clean(plan: Skeleton, pitch: Ints, axis: int, given: int, passing: Ints) -> np.ndarray:
    """Where a passing note makes no parallel, crosses no voice and rubs against none."""
    now, then = pitch.copy(), np.roll(pitch, -1, axis=0)
    now[:, given], then[:, given] = np.roll(plan.before, -1), np.roll(plan.first, -1)
    others = np.arange(pitch.shape[1]) != axis
    faults = parallel(passing[:, None], then[:, [axis]], now, then)
    faults |= np.abs(passing[:, None] - now) <= 1
    faults |= (passing[:, None] > now) != (now[:, [axis]] > now)
    return np.asarray(~faults[:, others].any(axis=1))
