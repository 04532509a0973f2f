"""Chords as tables: their tones, their spelling and the scale around them.

In arrays a chord's quality is an index into `QUALITY_NAMES`.
"""

from functools import cache

import numpy as np

from music import Key
from music.chords import QUALITIES
from music.pitch import pitch_class
from music.time import Ints

QUALITY_NAMES = tuple(QUALITIES)
INTERVALS = tuple(quality.intervals for quality in QUALITIES.values())
SIZES = np.array([len(intervals) for intervals in INTERVALS])
MAJOR, MINOR = QUALITY_NAMES.index("major"), QUALITY_NAMES.index("minor")

# [quality, semitones above the root]: 0 for the root, 1 the third, 2 the fifth, 3 any other, or -1.
MEMBERS = np.array(
    [[tones.index(step) if step in tones else -1 for step in range(12)] for tones in INTERVALS]
)


def tonic_quality(key: Key) -> int:
    return MINOR if key.mode == "minor" else MAJOR


@cache
def chord_scale(key: Key, root: int, quality: int) -> tuple[int, ...]:
    """Seven spellings: the key's scale, with the chord's tones in place of their letters."""
    letters = {spelling % 7: spelling for spelling in range(key.fifths - 1, key.fifths + 6)}
    # Of the root's two names, take the one that keeps the whole chord nearest the signature.
    above = [_fifths_above_root(step, quality) for step in INTERVALS[quality]]
    start = key.spell(root)
    start -= 12 * round((start + sum(above) / len(above) - key.fifths - 2.6) / 12)
    letters |= {(start + fifths) % 7: start + fifths for fifths in above}
    return tuple(letters.values())


def _fifths_above_root(step: int, quality: int) -> int:
    if QUALITY_NAMES[quality] == "diminished-seventh":
        return -step
    return (step * 7 + 6) % 12 - 6 + (12 if step == 8 else 0)


@cache
def spellings(key: Key, root: int, quality: int) -> Ints:
    """[pitch class]: how to write each note over a chord."""
    scale = {pitch_class(spelling): spelling for spelling in chord_scale(key, root, quality)}
    return np.array([scale.get(pitch, key.spell(pitch)) for pitch in range(12)])


@cache
def scale_steps(key: Key, root: int, quality: int) -> Ints:
    """[pitch class, steps]: the semitones up to each of the next notes of the chord's scale."""
    scale = {pitch_class(spelling) for spelling in chord_scale(key, root, quality)}
    ups = [[up for up in range(1, 25) if (pitch + up) % 12 in scale] for pitch in range(12)]
    return np.array([[0, *up[:6]] for up in ups])
