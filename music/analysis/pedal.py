"""What the sustain pedal adds to the harmony."""

from collections.abc import Sequence

import numpy as np

from music.analysis.line import top_line
from music.notes import Notes
from music.song import Part
from music.time import Bar


def ringing(part: Part, bars: Sequence[Bar], leads: bool) -> Notes:
    """A part's notes as they count towards chords: held by the pedal to the bar line at most.

    A pedal that is left down would otherwise blur every chord into the next. A note of the tune
    rings only until the next, since the ear follows a line and does not pile it up.
    """
    notes = part.notes
    if not part.pedal:
        return notes
    lines = np.array([bar.end for bar in bars])
    limit = lines[np.searchsorted(lines, notes.onset, side="right")]
    if leads:
        tune = np.flatnonzero(top_line(notes, accompanies_itself=True))
        limit[tune[:-1]] = np.minimum(limit[tune[:-1]], notes.onset[tune[1:]])
    end = np.maximum(np.minimum(part.sustained.end, limit), notes.end)
    return notes.replace(duration=end - notes.onset)
