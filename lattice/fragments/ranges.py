"""What instruments can play, and the room that the lead leaves beneath it."""

from collections.abc import Sequence

import numpy as np

from lattice.fragments.frame import Frame, Instrument
from lattice.fragments.table import expand, least
from music import Notes
from music.ranges import playable
from music.time import Ints

OPEN = 127
LOWEST = 28  # a double bass's bottom string
MUDDY = 48  # below this, only roots and fifths sound clear against the bass


def limits(instruments: Sequence[Instrument]) -> tuple[Ints, Ints]:
    """The lowest and highest pitch to write for each instrument."""
    low, high = np.array([playable(instrument.program) for instrument in instruments]).T
    return np.maximum(low, LOWEST), high


def ceiling(lead: Notes, onset: Ints, end: Ints, frame: Frame) -> Ints:
    """The lowest lead note heard during each span, or `OPEN`. It lingers in short rests."""
    if not len(lead):
        return np.full(len(onset), OPEN)
    heard_until = np.minimum(np.append(lead.onset[1:], frame.end), lead.end + frame.metre.bar)
    first = np.searchsorted(heard_until, onset, side="right")
    span, note = expand(first, np.maximum(np.searchsorted(lead.onset, end), first))
    return least(span, lead.pitch[note], len(onset), OPEN)
