"""What each instrument can play."""

from bisect import bisect_right

import numpy as np

from music.notes import Notes
from music.time import Ints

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


def playable(program: int) -> tuple[int, int]:
    """The lowest and highest pitch of a General MIDI program, counted from 0."""
    firsts = list(RANGES)
    return RANGES[firsts[bisect_right(firsts, program) - 1]]


def fold_under(pitch: Ints, top: Ints | int) -> Ints:
    """Pitches lowered by the fewest octaves that leave them no higher than `top`."""
    return np.asarray(pitch + 12 * np.minimum((top - pitch) // 12, 0))


def fold_over(pitch: Ints, bottom: Ints | int) -> Ints:
    return -fold_under(-pitch, -bottom)


def fold_into_midi(pitch: Ints) -> Ints:
    return fold_under(fold_over(pitch, 0), 127)


def fold_into_range(notes: Notes, program: int) -> Notes:
    """Notes moved by octaves for a program to play: all together, and then any strays alone."""
    low, high = playable(program)
    moved = notes.pitch + 12 * np.array([0, -1, 1, -2, 2, -3, 3])[:, None]
    return _placed(notes, moved[((moved < low) | (moved > high)).sum(axis=1).argmin()], program)


def fold_strays(notes: Notes, program: int) -> Notes:
    """Notes with just those that a program cannot play moved, by octaves."""
    return _placed(notes, notes.pitch, program)


def _placed(notes: Notes, pitch: Ints, program: int) -> Notes:
    """Where two notes land on one key at once, the longer stays."""
    low, high = playable(program)
    pitch = fold_under(fold_over(pitch, low), high)
    if np.array_equal(pitch, notes.pitch):
        return notes
    moved = notes.replace(pitch=pitch)
    return moved[(np.diff(moved.onset, append=-1) != 0) | (np.diff(moved.pitch, append=-1) != 0)]
