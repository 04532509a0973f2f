"""What the listener is asked about a part, and which events it may know when it answers.

Rhythm is asked at every step (does the part strike now?), pitch and duration at every note.
"""

from typing import NamedTuple

import numpy as np

from music.time import Ints
from scoring.paper.events import note_rows, onsets
from scoring.stream import BEAT

MEMORY = 16 * BEAT  # a part that has struck nothing for this long is no longer listened to


class Questions(NamedTuple):
    """Rows of a time, the own and the other part's latest event by then, and the answer."""

    notes: Ints  # the answer is the event that was played
    steps: Ints  # the answer is 1 if a note was struck


def ask(events: Ints, own: slice, other: slice, follows: bool) -> Questions:
    """The questions about the stream at `own`, for as long as the one at `other` can be heard.

    Of two notes struck together only one may be heard before the other, or what they share would
    count twice. The part that `follows` hears the other's first.
    """
    mine, theirs = (note_rows(events[stream]) + stream.start for stream in (own, other))
    struck, heard = onsets(events[mine]), onsets(events[theirs])

    def rows(times: Ints, latest: Ints, answers: Ints) -> Ints:
        last = np.searchsorted(heard, times, side="right" if follows else "left") - 1
        audible = (last >= 0) & (times - heard[last] < MEMORY)
        table: Ints = np.c_[times, latest, theirs[last], answers][audible]
        return table

    grid = np.arange(max(struck[-1], heard[-1]) + 1)
    return Questions(
        notes=rows(struck, mine - 1, mine),
        steps=rows(grid, mine[0] - 1 + np.searchsorted(struck, grid), np.isin(grid, struck) * 1),
    )
