"""Make a line go up and down as a contour does, by Viterbi over each chord's scale."""

import numpy as np

from lattice.fragments.fill import EMPTY, Line, course, note_costs
from lattice.fragments.frame import Frame
from lattice.fragments.kinds import Contour
from lattice.fragments.segments import Segments
from lattice.fragments.style import Style
from lattice.fragments.surprisal import WIDEST
from lattice.fragments.table import Bools, cheapest_path, ranks
from lattice.fragments.timing import NO_BAR, Warp
from music.time import Ints

ANY_WAY = 2

REACH = np.arange(-10, 11)  # semitones from a note's own pitch, or from the line's course
WRONG_WAY, FIXED = 60.0, 10_000.0
CHANGE, STRAY = 1.5, 0.03  # for a melody note that moves at all, and each squared semitone
RESIZE = 0.7  # for each semitone by which one of the melody's intervals grows or shrinks
LEAP_OUTSIDE = 5.0  # to or from a note outside its chord


def directions(contour: Contour, warp: Warp, onset: Ints) -> Ints:
    """Which way each note should go, or `ANY_WAY`. Each bar shares out its partner's moves."""
    own, bar = contour.notes, warp.target.bar_at(onset)
    starts = np.searchsorted(contour.frame.beats[own.beat], contour.frame.edges)
    donor = warp.matched[bar]
    moves = np.diff(starts)[donor] * (donor != NO_BAR)
    row = starts[donor] + ranks(bar) * moves // np.bincount(bar)[bar]
    known = (moves > 0) & (row > 0) & (np.arange(len(onset)) > 0)
    return np.where(known, own.direction[row.clip(0, len(own) - 1)], ANY_WAY)


def follow(
    line: Line, wanted: Ints, fixed: Bools, chords: Segments, style: Style, frame: Frame
) -> Ints:
    """Pitches that go the `wanted` way. The line's own change little, or not if `fixed`."""
    known = line.pitch != EMPTY
    centre = np.where(known, line.pitch, np.rint(course(line, frame, arch=0)).astype(np.int64))
    options = centre[:, None] + REACH
    cost, outside = note_costs(line, options, chords, style, frame)
    kept = known[:, None] & (REACH == 0)
    cost = np.where(kept, 0, cost + CHANGE * known[:, None] + FIXED * fixed[:, None])
    cost += STRAY * REACH**2 + FIXED * ((options < 0) | (options > 127))
    outside &= ~kept

    # [note, pitch before, pitch]
    move = options[1:, None, :] - options[:-1, :, None]
    bits = -np.log2((2**-style.turns).mean(axis=0))[move.clip(-WIDEST, WIDEST) + WIDEST]
    resize = RESIZE * np.abs(np.abs(move) - np.abs(np.diff(centre))[:, None, None])
    links = np.where((known[1:] & known[:-1])[:, None, None], resize, bits)
    links += WRONG_WAY * (
        (np.sign(move) != wanted[1:, None, None]) & (wanted != ANY_WAY)[1:, None, None]
    )
    links += LEAP_OUTSIDE * ((np.abs(move) > 2) & (outside[:-1, :, None] | outside[1:, None, :]))
    return options[np.arange(len(line)), cheapest_path(cost, links)]


def strays(pitch: Ints, wanted: Ints) -> Bools:
    return np.asarray((wanted != ANY_WAY) & (np.sign(np.diff(pitch, prepend=0)) != wanted))
