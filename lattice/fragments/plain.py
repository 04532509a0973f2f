"""The accompaniment where no texture is chosen: a bass, and held chords above it."""

import numpy as np

from lattice.fragments.cadence import Ending
from lattice.fragments.frame import Frame
from lattice.fragments.ranges import LOWEST, ceiling
from lattice.fragments.segments import NO_BASS, Segments
from lattice.fragments.table import Bools, locate
from music import QUARTER, Notes
from music.ranges import fold_over, fold_under
from music.time import Ints

BASS_TOP = 47
CHORD_FLOOR, CHORD_TOP = 43, 69


def plain_bass(
    chords: Segments, given: Ints, lead: Notes, ending: Ending | None, frame: Frame
) -> Notes:
    """The `given` pitch in each segment, or else the bass that the chord names, or its root."""
    rooted = (chords.bass == NO_BASS) | (ending.covers(chords) if ending else False)
    named = np.where(rooted, chords.root, chords.bass)
    pitch = np.where(given == NO_BASS, fold_under(named + 120, BASS_TOP), given)
    pitch = fold_under(pitch, ceiling(lead, chords.start, chords.end, frame))
    pitch = fold_over(pitch, LOWEST)
    plays = _sounding(chords, frame) | (given != NO_BASS)
    return Notes(chords.start[plays], (chords.end - chords.start)[plays], pitch[plays])


def struck_again(bass: Notes, times: Ints) -> Notes:
    """A bass that also plays at `times`, so that it locks in with a kick drum."""
    if not (len(bass) and len(times)):
        return bass
    onset = np.union1d(bass.onset, times[times >= bass.onset[0]])
    row = locate(bass.onset, onset)
    # A kick that is played a moment late or early is not a second one.
    clear = np.minimum(onset - bass.onset[row], bass.end[row] - onset) >= QUARTER // 4
    onset, row = (column[clear | (onset == bass.onset[row])] for column in (onset, row))
    end = np.minimum(np.append(onset[1:], bass.end[-1]), bass.end[row])
    return Notes(onset, end - onset, bass.pitch[row])


def plain_chords(chords: Segments, lead: Notes, frame: Frame) -> Notes:
    """Each chord in close position under the lead. Sharing an octave keeps the voices smooth."""
    room = ceiling(lead, chords.start, chords.end, frame) - 1
    top = room.clip(CHORD_FLOOR + 11, min(CHORD_TOP, max(np.median(room), CHORD_FLOOR + 11)))
    tones = chords.tones() & _sounding(chords, frame)[:, None]
    # The bass has the root, so a seventh chord can do without it here.
    full = np.flatnonzero((tones.sum(axis=1) == 4) & (chords.bass == NO_BASS))
    tones[full, chords.root[full]] = False
    at, tone = np.nonzero(tones)
    pitch = fold_under(tone + 120, top[at].astype(np.int64))
    return Notes(chords.start[at], (chords.end - chords.start)[at], pitch)


def _sounding(chords: Segments, frame: Frame) -> Bools:
    """Plain chords wait for the first full bar."""
    return chords.stated & (chords.start >= int(frame.edges[frame.first_full_bar]))
