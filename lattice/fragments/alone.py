"""Simple soundings for the fragments that have no notes of their own."""

import numpy as np

from lattice.fragments.frame import Frame
from lattice.fragments.harmony import bar_by_bar
from lattice.fragments.ladder import LADDERS
from lattice.fragments.scales import MAJOR, MINOR
from lattice.fragments.table import ranks, run_starts
from music import Notes
from music.time import Ints

MIDDLE_C = 60
# For each letter of a form in turn: a chord, and the rungs of it on which a bar's beats fall.
SIGNATURES = (
    ((0, MAJOR), (0, 1, 2, 1)),
    ((5, MAJOR), (3, 2, 1, 0)),
    ((9, MINOR), (0, 2, 0, 2)),
    ((7, MAJOR), (2, 2, 1, 0)),
    ((4, MINOR), (0, 1, 2, 3)),
    ((2, MINOR), (2, 0, 0, 1)),
)


def tap(onset: Ints, frame: Frame) -> Ints:
    """Pitches for a rhythm: the tonic to start each bar, and the fifth above after it."""
    tonic = MIDDLE_C + frame.key.tonic
    return np.where(run_starts(frame.bar_at(onset)), tonic, tonic + 7)


def pulse(frame: Frame) -> Notes:
    """For dynamics: one note on every beat, so that nothing changes but its loudness."""
    return Notes(frame.beats[:-1], np.diff(frame.beats), MIDDLE_C + frame.key.tonic)


def signatures(frame: Frame) -> Notes:
    """For a form: a broken chord of its own for each letter, and a long note to end each phrase."""
    letters = list(dict.fromkeys(section.label for section in frame.sections))
    letter = [
        letters.index(section.label) for section in frame.sections for _ in range(section.bars)
    ]
    letter = letter[:1] * frame.first_full_bar + letter
    triads, figures = zip(*(SIGNATURES[each % len(SIGNATURES)] for each in letter), strict=True)
    chords, bar = bar_by_bar(list(triads), frame), frame.bar_at(frame.beats[:-1])
    beat, rests = ranks(bar), np.isin(bar, frame.phrase_ends)
    rung = np.array(figures)[bar, beat % 4] * ~rests
    octave = 12 * (np.array(letter)[bar] // len(SIGNATURES) % 2)
    pitch = MIDDLE_C - octave + chords.root[bar] + LADDERS[chords.quality[bar], 0, rung]
    plays = (~rests | (beat == 0)) & (bar >= frame.first_full_bar)
    onset = frame.beats[:-1][plays]
    return Notes(onset, np.diff(onset, append=frame.end), pitch[plays])
