"""Between pitches and places on the ladder of chord tones above a bass.

Over C major with E in the bass, the ladder is E G C, and the D above is rung 2 and one step.
"""

import numpy as np

from lattice.fragments.kinds import Figures
from lattice.fragments.scales import INTERVALS, scale_steps
from lattice.fragments.segments import Segments
from music import Key, Notes
from music.time import Ints

REGISTER_STEP = 6


def _ladder(tones: tuple[int, ...], inversion: int) -> list[int]:
    rising = [tone + octave for octave in (0, 12, 24) for tone in tones][inversion:]
    return [tone - rising[0] for tone in rising[:5]]


# [quality, inversion, rung]: semitones above the bass, going on into the next octave.
LADDERS = np.array([[_ladder(tones, inversion) for inversion in range(4)] for tones in INTERVALS])


def register_of(bass: Ints) -> Ints:
    return (bass + REGISTER_STEP // 2) // REGISTER_STEP * REGISTER_STEP


def bass_near(register: Ints, root: Ints, quality: Ints, inversion: Ints) -> Ints:
    """The pitch nearest a register that puts a chord in an inversion."""
    pitch_class = root + LADDERS[quality, 0, inversion]
    return np.asarray(register + (pitch_class - register + 6) % 12 - 6)


def to_figures(notes: Notes, part: Ints, segments: Segments, bass: Ints, key: Key) -> Figures:
    """Notes as figures, given the pitch of each segment's bass."""
    at = segments.at(notes.onset)
    ladder = LADDERS[segments.quality[at], segments.member(at, bass[at])]
    octave, height = np.divmod(notes.pitch - bass[at], 12)
    rung = (ladder <= height[:, None]).sum(axis=1) - 1
    rows = np.arange(len(notes))
    above = height - ladder[rows, rung]
    steps = segments.tabulate(scale_steps, key)[at, (notes.pitch - above) % 12]
    step = (steps <= above[:, None]).sum(axis=1) - 1
    return Figures(part, notes.onset, notes.end, octave, rung, step, above - steps[rows, step])


def to_pitches(
    figures: Figures, inversion: Ints, register: Ints, segments: Segments, key: Key
) -> Ints:
    """Figures as pitches, each on a ladder in the given inversion and register."""
    at = segments.at(figures.onset)
    quality = segments.quality[at]
    bass = bass_near(register, segments.root[at], quality, inversion)
    rung = bass + 12 * figures.octave + LADDERS[quality, inversion, figures.rung]
    steps = segments.tabulate(scale_steps, key)[at, rung % 12, figures.step]
    return np.asarray(rung + steps + figures.remainder)
