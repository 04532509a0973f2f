"""Compose pitches for the rhythm's empty slots, by second-order Viterbi over each chord's scale.

A line costs the surprisal of its intervals, plus penalties in the same bits. A note outside the
chord must be reached and left by step, and should be short and unaccented.
"""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from lattice.fragments.frame import Frame
from lattice.fragments.scales import scale_steps
from lattice.fragments.segments import Segments
from lattice.fragments.style import Style
from lattice.fragments.surprisal import WIDEST
from lattice.fragments.table import Bools, Table, carry, run_starts
from music import Notes
from music.ranges import playable
from music.time import Floats, Ints

EMPTY = -1

SPAN = 15  # the semitones within which one run of new notes moves
FORBIDDEN, OUT_OF_REACH = 1000.0, 100.0
OUTSIDE_CHORD = np.array([0.3, 2.5, 6.0])  # by accent
LONG_OUTSIDE_CHORD = 3.0  # for each beat that it lasts
REPEAT = 4.0  # singers repeat notes for their words, and these notes have none
TRILL = LEAP = 1.0  # a learned style has its own view of leaps
STRAY = 0.25  # for each squared semitone off course and each beat, so long notes keep the tune
MIDDLE = 72  # the height of a tune that is all made up
DEGREE = 0.3  # how much a style's degrees count, since the chords have most to say about those

INTERVALS = np.arange(SPAN) - np.arange(SPAN)[:, None]
NOT_A_STEP = FORBIDDEN * ((INTERVALS == 0) | (np.abs(INTERVALS) > 2))


@dataclass(frozen=True, eq=False)
class Line(Table):
    """A lead in the making. A note that has no pitch yet has `EMPTY`."""

    onset: Ints
    end: Ints
    pitch: Ints
    spelling: Ints
    new: Bools  # whether it is made up, and not one of the melody's

    def melody_notes(self) -> Notes:
        own = self[~self.new]
        return Notes(own.onset, own.end - own.onset, own.pitch)

    def reaches(self, pitch: Ints, frame: Frame) -> Bools:
        """Whether the melody's instrument can play each pitch, or the melody goes as far itself."""
        own = self.pitch[~self.new]
        low, high = playable(frame.lead_program if len(own) else 0)
        return np.asarray((pitch >= own.min(initial=low)) & (pitch <= own.max(initial=high)))


@dataclass(frozen=True)
class MoveCosts:
    """What moves cost in one style."""

    costs: Floats  # [interval + 127, next interval + 127]

    def turn(self, first: Ints | int, second: Ints | int) -> Floats:
        """What one interval costs after another."""
        return np.asarray(self.costs[first + 127, second + 127])

    @cached_property
    def turns(self) -> Floats:
        """The cost of every three neighbours in a span."""
        return self.turn(INTERVALS[:, :, None], INTERVALS)


def fill(line: Line, chords: Segments, style: Style, frame: Frame) -> Ints:
    """The line's pitches, with one for each note that is `EMPTY`."""
    empty, height = line.pitch == EMPTY, course(line, frame)
    bounds = np.append(np.flatnonzero(run_starts(empty)), len(line))
    centre = np.add.reduceat(height, bounds[:-1]) / np.diff(bounds)
    lowest = np.repeat(np.rint(centre).astype(np.int64) - SPAN // 2, np.diff(bounds))
    options = lowest.clip(0, 128 - SPAN)[:, None] + np.arange(SPAN)

    cost, outside = note_costs(line, options, chords, style, frame)
    beat = frame.beat_length(line.onset)
    # Nothing leads to a note after a rest, and nothing resolves one before a rest.
    rest = np.concatenate([[True], line.onset[1:] - line.end[:-1] >= beat[1:], [True]])
    cost += FORBIDDEN * (outside & (rest[:-1] | rest[1:])[:, None])
    pull = STRAY * np.minimum((line.end - line.onset) / beat, 1) ** 1.5
    cost += pull[:, None] * (options - height[:, None]) ** 2

    filled, known, moves = line.pitch.copy(), line.pitch.tolist(), _move_costs(style)
    for start, stop in zip(bounds[:-1].tolist(), bounds[1:].tolist(), strict=True):
        if empty[start]:
            before = filled[max(start - 2, 0) : start].tolist()
            after = [note for note in known[stop : stop + 2] if note != EMPTY]
            run = slice(start, stop)
            filled[run] = _compose(moves, options[start], cost[run], outside[run], before, after)
    return filled


def note_costs(
    line: Line, options: Ints, chords: Segments, style: Style, frame: Frame
) -> tuple[Floats, Bools]:
    """[note, option]: what a pitch costs over its chord and in its key, and if it is outside it."""
    at = chords.at(line.onset)[:, None]
    outside = chords.member(at, options) < 0
    in_scale = chords.tabulate(scale_steps, frame.key)[at, (options - 1) % 12, 1] == 1
    beats = (line.end - line.onset) / frame.beat_length(line.onset)
    weight = OUTSIDE_CHORD[frame.accent(line.onset)] + LONG_OUTSIDE_CHORD * beats
    degree = style.degrees[int(frame.key.mode == "minor"), (options - frame.key.tonic) % 12]
    liking = DEGREE * degree - style.whims(frame.into_phrase(line.onset)[:, None], options)
    unfit = FORBIDDEN * ~in_scale + OUT_OF_REACH * ~line.reaches(options, frame)
    return outside * weight[:, None] + unfit + liking, outside


def course(line: Line, frame: Frame, arch: int = 7) -> Floats:
    """The height to keep near: the last melody note, or with no melody an arch in each phrase."""
    if (own := ~line.new).any():
        along = np.interp(line.onset, line.onset[own], line.pitch[own])
        return np.asarray(0.85 * line.pitch[carry(own)] + 0.15 * along)
    ends = frame.edges[np.append(frame.first_full_bar, frame.phrase_ends + 1)]
    phase = np.interp(line.onset, ends, np.arange(len(ends)))
    return np.asarray(MIDDLE + arch * (np.abs(np.sin(np.pi * phase)) - 0.5))


def _compose(
    costs: MoveCosts,
    options: Ints,
    cost: Floats,
    outside: Bools,
    before: list[int],
    after: list[int],
) -> Ints:
    """The cheapest run of `options` between the notes `before` and `after` it."""
    turn, turns = costs.turn, costs.turns
    # [note, its predecessor, its pitch]: the cost of each pair of neighbours.
    links = cost[1:, None, :] + NOT_A_STEP * (outside[:-1, :, None] | outside[1:, None, :])
    opening = cost[0] + _join(options, outside[0], before[-1:])
    if len(before) == 2:
        opening += turn(before[1] - before[0], options - before[1])
    closing = _join(options, outside[-1], after[:1])
    if len(after) == 2:
        closing += turn(after[0] - options, after[1] - after[0])
    if len(cost) == 1:
        through = turn(options - before[-1], after[0] - options) if before and after else 0
        return options[[int((opening + closing + through).argmin())]]

    moves = options - options[:, None]
    totals = links
    totals[0] += opening[:, None] + turn((options - before[-1])[:, None] if before else 0, moves)
    for note in range(1, len(links)):
        totals[note] += (totals[note - 1][:, :, None] + turns).min(axis=0)
    last = totals[-1] + closing + (turn(moves, after[0] - options) if after else 0)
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


@lru_cache(maxsize=16)
def _move_costs(style: Style) -> MoveCosts:
    moves = np.arange(-127, 128)
    index = moves.clip(-WIDEST, WIDEST) + WIDEST
    penalties = (
        REPEAT * (moves == 0)
        + LEAP * (np.abs(moves) > 2) * (not style.learned)
        + TRILL * (moves == -moves[:, None])
    )
    return MoveCosts(style.turns[np.ix_(index, index)] + penalties)
