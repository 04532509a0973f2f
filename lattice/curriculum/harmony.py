"""Name a chord from its notes alone, with no regard to how the voices reach or leave it.

A chord is a triad or a seventh chord with no other note. A perfect fifth may be left out.
"""

import numpy as np

from music.chords import QUALITIES
from music.time import Ints

TRIADS = ("major", "minor", "diminished", "augmented")
SEVENTHS = ("dominant", "major-seventh", "minor-seventh", "half-diminished", "diminished-seventh")
NAMES = TRIADS + SEVENTHS
UNNAMED = -1


def note_set(degrees: Ints) -> Ints:
    """A bit for each degree in a column."""
    return np.asarray(np.bitwise_or.reduce(1 << degrees % 12, axis=0))


def name_chords(degree: Ints, spelling: Ints) -> tuple[Ints, Ints, Ints]:
    """From [voice, chord]: the root's degree, the index in NAMES, and the set of the full chord."""
    root, quality, members = _TABLE[note_set(degree)].T
    # A symmetrical chord's root shows only in its spelling.
    for name, pick in (("diminished-seventh", np.argmax), ("augmented", np.argmin)):
        at = np.flatnonzero(quality == NAMES.index(name))
        root[at] = degree[pick(spelling[:, at], axis=0), at]
    return root, quality, members


def _table() -> Ints:
    table = np.tile([UNNAMED, UNNAMED, 0], (1 << 12, 1))
    for quality, name in enumerate(NAMES):
        full = np.array(QUALITIES[name].intervals)
        for root in range(12):
            for notes in (full, full[full != 7]):
                table[note_set(notes + root)] = root, quality, note_set(full + root)
    return table


_TABLE = _table()
