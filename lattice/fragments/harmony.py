"""The chords and bass of a recomposition, in its key and its bars."""

import numpy as np

from lattice.fragments.concessions import Concession, concede
from lattice.fragments.frame import Frame
from lattice.fragments.kinds import Bass, Harmony
from lattice.fragments.modes import chord_in_mode, line_in_key
from lattice.fragments.scales import MAJOR, MINOR
from lattice.fragments.segments import NO_BASS, Segments, cover, segment
from lattice.fragments.table import Bools, locate
from lattice.fragments.timing import Warp
from music import Notes
from music.analysis.chords import find_chords
from music.time import Ints

STOCK = ((0, MAJOR), (9, MINOR), (5, MAJOR), (7, MAJOR))  # I vi IV V, when nothing suggests a chord
MOVES = np.array([0, -1, 1, -2, 2, -3, 3, -4, 4, -5, 5, -6])  # that a bass note may make


def place_harmony(harmony: Harmony, warp: Warp) -> Segments:
    own, frame = harmony.segments, warp.target
    rows = np.column_stack([own.root, own.quality, own.bass]).tolist()
    modes = harmony.frame.key.mode, frame.key.mode
    root, quality, bass = np.array([chord_in_mode(*row, *modes) for row in rows]).T
    row, start, end = warp.place(own.start, own.end)
    placed = own.replace(root=root, quality=quality, bass=bass)[row].replace(start=start, end=end)
    return cover(placed.transposed(frame.key.tonic), frame) if len(row) else segment((), frame)


def place_bass(bass: Bass, warp: Warp, chords: Segments | None) -> Notes:
    row, onset, end = warp.place(bass.notes.onset, bass.notes.end)
    pitch = line_in_key(bass.notes.pitch[row], onset, bass.frame.key, warp.target.key, chords)
    return Notes(onset, end - onset, pitch)


def implied_harmony(tune: Notes, bass: Notes, frame: Frame) -> Segments:
    """The chords that a tune and a bass suggest, or a stock round of chords without either."""
    if len(tune) or len(bass):
        return segment(find_chords(tune, bass, frame.bars, frame.key), frame)
    triads = [STOCK[max(bar.number - 1, 0) % len(STOCK)] for bar in frame.bars]
    return bar_by_bar([*triads[:-1], STOCK[0]] if frame.closes else triads, frame)


def bar_by_bar(triads: list[tuple[int, int]], frame: Frame) -> Segments:
    """A chord for each bar, given by its degree and quality in a major key."""
    chords = [chord_in_mode(*triad, NO_BASS, "major", frame.key.mode) for triad in triads]
    root, quality, bass = np.array(chords).T
    stated = np.ones(len(chords), dtype=np.bool_)
    bars = Segments(frame.edges[:-1], frame.edges[1:], root, quality, bass, stated)
    return bars.transposed(frame.key.tonic)


def bass_under(line: Notes, chords: Segments) -> Ints:
    """The pitch of a bass line as each segment starts, or `NO_BASS` where it rests."""
    if not len(line):
        return np.full(len(chords), NO_BASS)
    row = locate(line.onset, chords.start)
    return np.where((row >= 0) & (line.end[row] > chords.start), line.pitch[row], NO_BASS)


def fit_bass(
    bass: Ints, chords: Segments, rooted: Bools, frame: Frame
) -> tuple[Ints, list[Concession]]:
    """Move each bass outside its chord to the nearest tone inside it, or a root almost as near.

    Where a chord must be `rooted`, nothing but its root will do.
    """
    options = bass[:, None] + MOVES
    member = chords.member(np.arange(len(chords))[:, None], options)
    cost = np.abs(MOVES) - 9 * (MOVES == 0) + 1.5 * member
    cost[(member < 0) | (member > 0) & rooted[:, None] | (options < 0) | (options > 127)] = np.inf
    move = MOVES[cost.argmin(axis=1)] * (bass != NO_BASS)
    moved = chords.start[move != 0]
    return bass + move, concede(frame, moved, "bass", "bass note", "moved to fit the chord")
