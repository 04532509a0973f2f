"""Give drum strokes the lengths with which drummers write them."""

from dataclasses import replace

import numpy as np

from music.notation.voices import FEET
from music.notes import Notes
from music.song import Song


def as_strokes(song: Song) -> Song:
    """Each stroke lasts to the hands' or feet's next, or to the end of its beat.

    A stroke sounds the same at any length, and these need only two voices and few rests.
    """
    beats = [t for bar in song.bars for t in (*range(bar.start, bar.end, bar.metre.beat), bar.end)]

    def written(notes: Notes) -> Notes:
        stops = np.union1d(notes.onset, beats)
        following = stops[np.searchsorted(stops, notes.onset, side="right")]
        return notes.replace(duration=following - notes.onset)

    def by_limb(notes: Notes) -> Notes:
        feet = np.isin(notes.pitch, FEET)
        return Notes.join([written(notes[feet]), written(notes[~feet])])

    parts = (
        replace(p, notes=by_limb(p.notes)) if p.drums and len(p.notes) else p for p in song.parts
    )
    return replace(song, parts=tuple(parts))
