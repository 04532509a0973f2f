"""Compose pitches for the rhythm's empty slots, by second-order Viterbi over each chord's scale.

A line costs the surprisal of its intervals, plus penalties in the same bits. A note outside the
chord must be reached and left by step, and should be short and unaccented.
"""

from functools import cache

import numpy as np

from lattice.fragments.frame import Frame
from lattice.fragments.scales import scale_steps
from lattice.fragments.segments import Segments
from lattice.fragments.surprisal import WIDEST, surprisal
from lattice.fragments.table import Bools, carry, run_starts
from music.time import Floats, Ints

EMPTY = -1

SPAN = 15  # the semitones within which one run of new notes moves
FORBIDDEN = 1000.0
OUTSIDE_CHORD = np.array([0.3, 2.5, 6.0])  # by accent
LONG_OUTSIDE_CHORD = 3.0  # for each beat that it lasts
REPEAT = 4.0  # singers repeat notes for their words, and these notes have none
TRILL = LEAP = 1.0
STRAY = 0.25  # for each squared semitone off course and each beat, so long notes keep the tune


def fill(onset: Ints, end: Ints, pitch: Ints, chords: Segments, frame: Frame) -> Ints:
    """`pitch` with a note for each slot that is `EMPTY`."""
    empty = pitch == EMPTY
    if not empty.any():
        return pitch
    course = _course(onset, pitch, frame)
    bounds = np.append(np.flatnonzero(run_starts(empty)), len(pitch))
    centre = np.add.reduceat(course, bounds[:-1]) / np.diff(bounds)
    lowest = np.repeat(np.rint(centre).astype(np.int64) - SPAN // 2, np.diff(bounds))
    options = lowest.clip(0, 128 - SPAN)[:, None] + np.arange(SPAN)

    at = chords.at(onset)[:, None]
    outside = chords.member(at, options) < 0
    in_scale = chords.tabulate(scale_steps, frame.key)[at, (options - 1) % 12, 1] == 1
    beat = frame.beat_length(onset)
    # Nothing leads to a note after a rest, and nothing resolves one before a rest.
    rest = np.concatenate([[True], onset[1:] - end[:-1] >= beat[1:], [True]])
    weight = OUTSIDE_CHORD[frame.accent(onset)] + LONG_OUTSIDE_CHORD * (end - onset) / beat
    cost = outside * (weight + FORBIDDEN * (rest[:-1] | rest[1:]))[:, None]
    pull = STRAY * np.minimum((end - onset) / beat, 1) ** 1.5
    cost += FORBIDDEN * ~in_scale + pull[:, None] * (options - course[:, None]) ** 2

    filled, known = pitch.copy(), pitch.tolist()
    for start, stop in zip(bounds[:-1].tolist(), bounds[1:].tolist(), strict=True):
        if empty[start]:
            before = filled[max(start - 2, 0) : start].tolist()
            after = [note for note in known[stop : stop + 2] if note != EMPTY]
            run = slice(start, stop)
            filled[run] = _compose(options[start], cost[run], outside[run], before, after)
    return filled


def _course(onset: Ints, pitch: Ints, frame: Frame) -> Floats:
    """The height to keep near: the last melody note, or with no melody an arch every four bars."""
    known = pitch != EMPTY
    if known.any():
        return np.asarray(
            0.85 * pitch[carry(known)] + 0.15 * np.interp(onset, onset[known], pitch[known])
        )
    phase = np.interp(onset, frame.edges, np.arange(len(frame.edges))) / 4
    return np.asarray(69 + 7 * np.abs(np.sin(np.pi * phase)))


def _compose(
    options: Ints, cost: Floats, outside: Bools, before: list[int], after: list[int]
) -> Ints:
    """The cheapest run of `options` between the notes `before` and `after` it."""
    turns, leaps = _tables()
    # [note, its predecessor, its pitch]: the cost of each pair of neighbours.
    links = cost[1:, None, :] + leaps * (outside[:-1, :, None] | outside[1:, None, :])
    opening = cost[0] + _join(options, outside[0], before[-1:])
    if len(before) == 2:
        opening += _turn(before[1] - before[0], options - before[1])
    closing = _join(options, outside[-1], after[:1])
    if len(after) == 2:
        closing += _turn(after[0] - options, after[1] - after[0])
    if len(cost) == 1:
        through = _turn(options - before[-1], after[0] - options) if before and after else 0
        return options[[int((opening + closing + through).argmin())]]

    moves = options - options[:, None]
    totals = links
    totals[0] += opening[:, None] + _turn((options - before[-1])[:, None] if before else 0, moves)
    for note in range(1, len(links)):
        totals[note] += (totals[note - 1][:, :, None] + turns).min(axis=0)
    last = totals[-1] + closing + (_turn(moves, after[0] - options) if after else 0)
    path = list(divmod(int(last.argmin()), SPAN))[::-1]
    for total in totals[-2::-1]:
        path.append(int((total[:, path[-1]] + turns[:, path[-1], path[-2]]).argmin()))
    return options[path[::-1]]


def _join(options: Ints, outside: Bools, neighbour: list[int]) -> Floats:
    """What it costs each option to stand next to a given note."""
    if not neighbour:
        return np.zeros(SPAN)
    distance = np.abs(options - neighbour[0])
    return np.asarray(FORBIDDEN * (outside & ((distance == 0) | (distance > 2))))


def _turn(first: Ints | int, second: Ints | int) -> Floats:
    """What one interval costs after another."""
    return np.asarray(_turn_costs()[first + 127, second + 127])


@cache
def _turn_costs() -> Floats:
    moves = np.arange(-127, 128)
    index = moves.clip(-WIDEST, WIDEST) + WIDEST
    penalties = (
        REPEAT * (moves == 0) + LEAP * (np.abs(moves) > 2) + TRILL * (moves == -moves[:, None])
    )
    return np.asarray(surprisal()[np.ix_(index, index)] + penalties)


@cache
def _tables() -> tuple[Floats, Floats]:
    """The cost of every three neighbours in a span, and of every two that are not a step apart."""
    moves = np.arange(SPAN) - np.arange(SPAN)[:, None]
    return _turn(moves[:, :, None], moves), FORBIDDEN * ((moves == 0) | (np.abs(moves) > 2))
