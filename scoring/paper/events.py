"""The six-field events of the Multitrack Music Transformer (Dong et al., 2023).

A stream is a table with a row for each event: the start of the music, a row for each instrument,
the start of the notes, the notes, and the end. A field that does not apply is zero. A beat is a
quarter note, cut into twelve positions. Drums, velocity, tempo and metre are not heard.
"""

from collections.abc import Iterable

import numpy as np

from music import Part
from music.time import Ints
from scoring.stream import BEAT, rows

FIELDS = ("type", "beat", "position", "pitch", "duration", "instrument")
TYPE, BEAT_INDEX, POSITION, PITCH, DURATION, INSTRUMENT = range(6)
START, INSTRUMENT_USED, START_OF_NOTES, NOTE, END = range(5)

# A note takes the nearest of these lengths, in steps. Zero is for the events that are not notes.
DURATIONS = np.array([*range(13), 15, 16, 18, 21, 24, 30, 36, 42, 48, 60, 72, 96, 144, 192])
HALFWAY = (DURATIONS[1:] + DURATIONS[:-1]) / 2


def played(parts: Iterable[Part]) -> Ints:
    """The pitched notes, part after part, as rows of onset, duration, pitch and program."""
    tables = [
        np.c_[rows(part.notes), np.full(len(part.notes), part.program)]
        for part in parts
        if not part.drums
    ]
    return np.concatenate([np.empty((0, 4), dtype=np.int64), *tables])


def encode(notes: Ints) -> Ints:
    """The stream for some `played` rows, with its notes by onset and then pitch.

    Instruments are listed, and unisons are ordered, as they come in `notes`.
    """
    programs = list(dict.fromkeys(notes[:, 3].tolist()))
    onset, duration, pitch, program = notes[np.lexsort((notes[:, 2], notes[:, 0]))].T
    first = len(programs) + 2
    events = np.zeros((first + len(notes) + 1, len(FIELDS)), dtype=np.int64)
    events[:first, TYPE] = [START, *[INSTRUMENT_USED] * len(programs), START_OF_NOTES]
    events[1 : first - 1, INSTRUMENT] = programs
    events[first:-1] = np.c_[
        np.full(len(notes), NOTE),
        onset // BEAT,
        onset % BEAT,
        pitch,
        DURATIONS[np.searchsorted(HALFWAY, duration)],
        program,
    ]
    events[-1, TYPE] = END
    return events


def onsets(events: Ints) -> Ints:
    """The step at which each event falls."""
    return events[:, BEAT_INDEX] * BEAT + events[:, POSITION]


def note_rows(events: Ints) -> Ints:
    """Where the notes lie in a stream."""
    return np.flatnonzero(events[:, TYPE] == NOTE)
