"""What instruments can play, and the room that the lead leaves beneath it."""

from collections.abc import Sequence

import numpy as np

from lattice.fragments.frame import Frame, Instrument
from lattice.fragments.table import expand, least, locate
from music import Notes
from music.time import Ints

OPEN = 127
LOWEST = 28  # a double bass's bottom string
MUDDY = 48  # below this, only roots and fifths sound clear against the bass

# The sounding range of General MIDI programs, each holding until the next one listed.
RANGES = {
    0: (21, 108),  # pianos
    6: (29, 89),  # harpsichord, clavinet
    8: (60, 108),  # celesta, glockenspiel, music box
    11: (53, 89),  # vibraphone
    12: (45, 96),  # marimba
    13: (65, 108),  # xylophone
    14: (60, 77),  # tubular bells
    15: (48, 88),  # dulcimer
    16: (36, 96),  # organs, accordions
    22: (48, 96),  # harmonica
    23: (36, 96),  # bandoneon
    24: (40, 88),  # guitars
    32: (28, 67),  # basses
    40: (55, 103),  # violin
    41: (48, 88),  # viola
    42: (36, 81),  # cello
    43: (28, 67),  # double bass
    44: (28, 96),  # string sections, harp
    47: (38, 60),  # timpani
    48: (28, 96),  # ensembles
    52: (40, 81),  # voices
    55: (36, 84),  # orchestra hit
    56: (52, 84),  # trumpet
    57: (40, 72),  # trombone
    58: (28, 65),  # tuba
    59: (52, 84),  # muted trumpet
    60: (35, 77),  # horn
    61: (36, 84),  # brass sections
    64: (56, 87),  # soprano saxophone
    65: (49, 80),  # alto saxophone
    66: (44, 75),  # tenor saxophone
    67: (36, 68),  # baritone saxophone
    68: (58, 91),  # oboe
    69: (52, 81),  # cor anglais
    70: (34, 75),  # bassoon
    71: (50, 91),  # clarinet
    72: (74, 108),  # piccolo
    73: (60, 96),  # flutes and pipes
    80: (28, 108),  # synthesisers
    104: (48, 84),  # folk instruments
    112: (28, 108),  # percussion and effects
}


def playable(instruments: Sequence[Instrument]) -> tuple[Ints, Ints]:
    """The lowest and highest pitch to write for each instrument."""
    programs = np.array([instrument.program for instrument in instruments])
    low, high = np.array(list(RANGES.values()))[locate(np.array(list(RANGES)), programs)].T
    return np.maximum(low, LOWEST), high


def fold_under(pitch: Ints, top: Ints | int) -> Ints:
    """Pitches lowered by the fewest octaves that leave them no higher than `top`."""
    return np.asarray(pitch + 12 * np.minimum((top - pitch) // 12, 0))


def fold_over(pitch: Ints, bottom: Ints | int) -> Ints:
    return -fold_under(-pitch, -bottom)


def ceiling(lead: Notes, onset: Ints, end: Ints, frame: Frame) -> Ints:
    """The lowest lead note heard during each span, or `OPEN`. It lingers in short rests."""
    if not len(lead):
        return np.full(len(onset), OPEN)
    heard_until = np.minimum(np.append(lead.onset[1:], frame.end), lead.end + frame.metre.bar)
    first = np.searchsorted(heard_until, onset, side="right")
    span, note = expand(first, np.maximum(np.searchsorted(lead.onset, end), first))
    return least(span, lead.pitch[note], len(onset), OPEN)
