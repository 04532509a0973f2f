"""The accompaniment where no texture is chosen: a bass, and held chords above it."""

import numpy as np

from lattice.fragments.frame import Frame
from lattice.fragments.ranges import ceiling, fold_over, fold_under
from lattice.fragments.segments import NO_BASS, Segments
from music import Notes
from music.time import Ints

BASS_FLOOR, BASS_TOP = 28, 47
CHORD_FLOOR, CHORD_TOP = 43, 69


def plain_bass(chords: Segments, given: Ints, lead: Notes, frame: Frame) -> Notes:
    """The `given` pitch in each segment, or else the bass that the chord names, or its root."""
    named = np.where(chords.bass == NO_BASS, chords.root, chords.bass)
    pitch = np.where(given == NO_BASS, fold_under(named + 120, np.array(BASS_TOP)), given)
    pitch = fold_under(pitch, ceiling(lead, chords.start, chords.end, frame))
    pitch = fold_over(pitch, np.array(BASS_FLOOR))
    plays = _sounding(chords, frame) | (given != NO_BASS)
    return Notes(chords.start[plays], (chords.end - chords.start)[plays], pitch[plays])


def plain_chords(chords: Segments, lead: Notes, frame: Frame) -> Notes:
    """Each chord in close position under the lead. Sharing an octave keeps the voices smooth."""
    room = ceiling(lead, chords.start, chords.end, frame) - 1
    top = room.clip(CHORD_FLOOR + 11, min(CHORD_TOP, max(np.median(room), CHORD_FLOOR + 11)))
    at, tone = np.nonzero(chords.tones() & _sounding(chords, frame)[:, None])
    # The bass has the root, so a seventh chord can do without it here.
    needed = (
        (chords.tones().sum(axis=1)[at] < 4) | (tone != chords.root[at]) | (chords.bass[at] >= 0)
    )
    pitch = fold_under(tone + 120, top[at].astype(np.int64))
    return Notes(chords.start[at], (chords.end - chords.start)[at], pitch)[
        needed[np.lexsort((pitch, at))]
    ]


def _sounding(chords: Segments, frame: Frame) -> np.ndarray:
    """Plain chords wait for the first full bar."""
    waits = frame.bars[0].end if frame.pickup and len(frame.bars) > 1 else 0
    return chords.stated & (chords.start >= waits)
