"""Note values for a staff that was played, where a key's release says little about what was meant.

A note lasts until the next on its staff, or to the end of the beat in which it is let go. So rests
start on beats, and legato overlaps vanish. The pedal fills a gap as a finger would.
"""

import numpy as np

from music.notation.quantise import Grid
from music.time import QUARTER, Ints

OVERHANG = 0.3  # of a note, and of a quarter note: so little past a beat is not written
BREATH = 0.3  # of the time to the next note: so short a silence is not a rest


def plain_ends(grid: Grid, onset: Ints, release: Ints, rings: Ints, pitch: Ints) -> Ints:
    """The written ends of one staff's notes. `rings` is when the pedal lets each stop."""
    if not len(onset):
        return onset
    starts, chord = np.unique(onset, return_inverse=True)
    later = np.append(starts, [grid.edges[-1] + 1] * 2)
    following, after_that = later[chord + 1], later[chord + 2]
    until = _held_until(onset, release, pitch, following, after_that)
    held = until > 0

    # The notes of a chord end together. A ringing note is not tied over the bar line.
    end = np.maximum(release, np.minimum(rings, grid.bar_ends(onset)))
    longest = np.zeros(len(starts), dtype=np.int64)
    np.maximum.at(longest, chord[~held], end[~held])
    end = np.where(held, until, longest[chord])

    spare = (OVERHANG * np.minimum(end - onset, QUARTER)).astype(np.int64)
    stops = np.union1d(starts, grid.edges)
    stop = stops[
        np.searchsorted(stops, np.maximum(end - spare, onset + 1)).clip(max=len(stops) - 1)
    ]
    nearly = following - end <= np.minimum(BREATH * (following - onset), QUARTER)
    nearly |= following - stop <= np.minimum((stop - onset) // 2, QUARTER // 2)
    reaches = (following <= starts[-1]) & (nearly | (stop > following))
    return np.where(reaches & ~held, following, stop)


def _held_until(onset: Ints, release: Ints, pitch: Ints, following: Ints, after_that: Ints) -> Ints:
    """The release of each note that makes a second voice, and 0 for the others.

    Those are long notes that last while others move to one side of them, a chord at a time.
    """
    through = following + 0.75 * np.minimum(after_that - following, QUARTER)
    held = np.zeros(len(onset), dtype=np.int64)
    began = until = -1
    for row in np.flatnonzero((release >= through) & (release - onset >= 0.8 * QUARTER)).tolist():
        first, stop = np.searchsorted(onset, [following[row], release[row] - QUARTER // 4])
        moving = pitch[first : min(stop, first + 16)] - pitch[row]
        is_free = onset[row] == began or onset[row] >= until - QUARTER // 4
        if is_free and len(moving) and (moving.min() > 0 or moving.max() < 0):
            began, until = onset[row], until if onset[row] == began else release[row]
            held[row] = until
    return held
