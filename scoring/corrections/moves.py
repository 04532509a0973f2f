"""Ways to move a candidate against its melody, and a quick guess at which would help."""

from typing import NamedTuple

import numpy as np

from music.time import Floats, Ints
from scoring.echoes import LONGEST_DELAY
from scoring.stream import BEAT, LONGEST_NOTE, runs

FACTORS = (1.0, 2.0, 0.5)
FRAME = BEAT // 2  # the finest shift that is guessed
REACH = LONGEST_DELAY // FRAME

# How well a tune's note sits against a note each number of semitones away: 1 is the same note.
AFFINITY = np.array([1, -0.6, -0.2, 0.15, 0.15, 0.1, -0.35, 0.1, 0.15, 0.15, -0.2, -0.6])


class Move(NamedTuple):
    """A stretch from time 0, then a shift in steps and a transposition."""

    factor: float = 1.0
    shift: int = 0
    semitones: int = 0

    @property
    def faults(self) -> int:
        return (self.factor != 1) + (self.shift != 0) + (self.semitones != 0)

    def of(self, notes: Ints) -> Ints:
        moved: Ints = np.rint(notes * [self.factor, self.factor, 1]).astype(np.int64)
        moved[:, 1] = np.clip(moved[:, 1], 1, LONGEST_NOTE)
        moved += np.array([self.shift, 0, self.semitones])
        return moved


def nearest(interval: int) -> int:
    """The smallest transposition that makes an interval, give or take octaves."""
    return (interval + 5) % 12 - 5


def guesses(melody: Ints, candidate: Ints, start: int, stop: int, bar: int) -> list[Move]:
    """The few moves that make the two most consonant between two steps."""
    frames = (stop - start) // FRAME + 2 * REACH
    origin = start - REACH * FRAME
    inside = melody[(melody[:, 0] >= start) & (melody[:, 0] < stop)]
    wanted = np.fft.rfft2(_chroma(inside, origin, frames)) * np.fft.rfft(AFFINITY)
    shifts = np.arange(-REACH, REACH + 1)
    found = []
    for factor in FACTORS:
        offered = np.fft.rfft2(_chroma(Move(factor).of(candidate), origin, frames))
        fit = np.fft.irfft2(wanted * offered.conj(), (frames, 12))[shifts]  # (shifts, intervals)
        fit *= 1 - 0.002 * abs(shifts[:, None])  # music repeats, so prefer the nearest
        cells = [(REACH, 0), (REACH, fit[REACH].argmax())]
        if factor == 1:
            for unit, count in ((bar, 2), (BEAT, 1), (FRAME, 1)):
                allowed = np.flatnonzero((shifts * FRAME % unit == 0) & (shifts != 0))
                best = allowed[np.argsort(-fit[allowed, 0], kind="stable")[:count]]
                cells += [(row, 0) for row in best]
            on_bars = np.where(shifts[:, None] * FRAME % bar == 0, fit, -np.inf)
            cells.append(divmod(int(on_bars.argmax()), 12))
        found += [Move(factor, int(shifts[row]) * FRAME, nearest(int(up))) for row, up in cells]
    return found


def _chroma(notes: Ints, origin: int, frames: int) -> Floats:
    """What sounds in each frame, scaled so that a thick chord counts as one note: (frames, 12)."""
    edges = np.array([notes[:, 0], notes[:, 0] + notes[:, 1] + FRAME - 1])
    first, last = np.clip((edges - origin) // FRAME, 0, frames)
    chroma = np.zeros((frames, 12))
    chroma[runs(first, last - first), notes[:, 2].repeat(last - first) % 12] = 1
    chroma /= np.sqrt(np.maximum(chroma.sum(axis=1, keepdims=True), 1))
    return chroma
