"""Give each melody note a time, taking the rhythm's slots where they are near enough."""

import numpy as np

from lattice.fragments.frame import Frame
from lattice.fragments.kinds import Contour, Melody
from lattice.fragments.segments import Segments
from lattice.fragments.table import Bools, run_starts
from lattice.fragments.timing import Warp
from music import QUARTER
from music.time import Floats, Ints

LEFT_OUT = -1

# Moving a note by a beat costs this, by its accent: between beats, on a beat, on a bar line.
MOVE = np.array([0.5, 2.2, 4.0])
STRAY_UPBEAT = 11.0  # for leaving its beat: it would no longer lead into its phrase
EARLY_UPBEAT = 16.0  # for coming before its time, which is worse than being squeezed in
CROSS_CHORD, CROSS_BAR = 0.5, 4.0
ADD_SLOT = 10.5
CROWD_SLOT = 1.5  # more, for an added slot that almost touches one of the rhythm's
FAR = 2.0  # for each beat past two, however quick the note, where it could be squeezed in instead
LEAVE_OUT = 90.0
REACH = 12  # candidate times on each side of a note


def natural_times(tune: Melody | Contour, warp: Warp, slots: Ints) -> Ints:
    """Where the notes would fall by themselves: evenly within their beats.

    Where the rhythm has just as many `slots` in a beat, the notes take those.
    """
    notes, frame = tune.notes, tune.frame
    first = np.flatnonzero(run_starts(notes.beat))
    count = np.diff(first, append=len(notes))
    first, count = np.repeat(first, count), np.repeat(count, count)
    rank, late = np.arange(len(notes)) - first, ~notes.on_beat[first]

    start, length = frame.beats[notes.beat], np.diff(frame.beats)[notes.beat]
    places = count + late
    thirds = (length % (3 * QUARTER // 8) == 0) & (places > 1)
    grid = np.where(thirds, 3, 1)
    grid = grid * 2 ** np.ceil(np.log2(np.maximum(places / grid, 1))).astype(np.int64)
    # Spare places lengthen the first notes, as in an eighth and two sixteenths.
    place = rank + late + np.minimum(rank + late, grid - places)

    bar = frame.bar_at(start)
    offset = start - frame.edges[bar]
    times, since = warp(bar, offset + length * place // grid), warp(bar, offset)
    low, high = np.searchsorted(slots, [since, warp(bar, offset + length)])
    padded = np.append(slots, -1)
    agree = (high - low == count) & ((padded[low] != since) == late)
    times = np.where(agree, padded[np.minimum(low + rank, len(slots))], times)
    order = np.arange(len(times))
    return np.asarray(np.maximum.accumulate(times - order) + order)


def align(
    natural: Ints, pitch: Ints, slots: Ints, frame: Frame, chords: Segments | None, keep_all: bool
) -> Ints:
    """Rising times for notes, by monotone dynamic programming.

    With `keep_all` a note that finds no slot is squeezed in. Otherwise it is `LEFT_OUT`.
    """
    times = np.union1d(slots, natural) if keep_all else slots
    if not len(times):
        return np.full(len(natural), LEFT_OUT)
    width = min(2 * REACH + 1, len(times))
    first = (np.searchsorted(times, natural) - REACH).clip(0, len(times) - width)
    window = first[:, None] + np.arange(width)

    # The ear holds on to long notes, and hardly minds where the quick ones fall.
    beat = frame.beat_length(natural)
    length = (np.diff(natural, append=frame.end) / beat).clip(0.25, 2) ** 2
    shift = np.abs(times[window] - natural[:, None]) / beat[:, None]
    cost = (MOVE[frame.accent(natural)] * length)[:, None] * shift * (1 + shift / 4)
    strays = frame.beat_at(times)[window] != frame.beat_at(natural)[:, None]
    early = times[window] < natural[:, None]
    cost += (STRAY_UPBEAT * strays + EARLY_UPBEAT * early) * _upbeats(natural, pitch, frame)[
        :, None
    ]
    cost += CROSS_BAR * length[:, None] * _crosses_bar(natural, times[window], frame)
    if chords is not None:
        chord = chords.changes.cumsum()
        cost += CROSS_CHORD * (chord[chords.at(times)][window] != chord[chords.at(natural), None])
    if keep_all:
        cost += _cost_of_adding(times, slots)[window] + FAR * (shift - 2).clip(0)
    reward = cost.max() * len(natural) + 1 if keep_all else LEAVE_OUT * length[:, None] ** 0.125
    chosen = _best_matching(cost - reward, first)
    return np.where(chosen == LEFT_OUT, LEFT_OUT, times[chosen])


def _crosses_bar(natural: Ints, times: Ints, frame: Frame) -> Bools:
    """[note, candidate]: whether it leaves its bar, other than as a push ahead of the bar line."""
    bar = frame.bar_at(natural)[:, None]
    push = frame.beat_length(natural)[:, None] // 2
    return np.asarray((times >= frame.edges[bar + 1]) | (times < frame.edges[bar] - push))


def _upbeats(natural: Ints, pitch: Ints, frame: Frame) -> Bools:
    """A pickup, and the notes that start afresh in a bar's second half, to the end of their beat.

    A note starts afresh after a breath, or in the last beat after a pause and a leap.
    """
    bar, beat = frame.bar_at(natural), frame.beat_length(natural)
    left = frame.edges[bar + 1] - natural
    pause = np.diff(natural, prepend=-frame.end) / beat
    leap = np.abs(np.diff(pitch, prepend=pitch[0]))
    fresh = (pause > 1.5) & (2 * left <= np.diff(frame.edges)[bar])
    fresh |= (pause >= 1) & (leap > 7) & (left <= beat)
    opens = run_starts(frame.beat_at(natural))
    return np.asarray(fresh[opens][opens.cumsum() - 1] | (bar < frame.first_full_bar))


def _cost_of_adding(times: Ints, slots: Ints) -> Floats:
    fences = np.concatenate([[-QUARTER], slots, [times[-1] + QUARTER]])
    after = np.searchsorted(fences, times)
    room = np.minimum(fences[after] - times, times - fences[after - 1])
    return np.asarray((room > 0) * (ADD_SLOT + CROWD_SLOT * (room < QUARTER // 4)))


def _best_matching(cost: Floats, first: Ints) -> Ints:
    """The rising choice of columns with the least cost, where row i's columns start at first[i]."""
    notes, width = cost.shape
    starts = first.tolist()
    best = np.zeros(starts[-1] + width + 1)  # the least cost using only the times before each index
    skip, take = np.empty((notes, width + 1)), np.empty((notes, width))
    reached = width
    for note, start in enumerate(starts):
        best[reached : start + width + 1] = best[reached]
        reached = start + width
        row = skip[note] = best[start : reached + 1]
        take[note] = row[:-1] + cost[note]
        np.minimum(row[1:], np.minimum.accumulate(take[note]), out=row[1:])

    chosen, limit = np.full(notes, LEFT_OUT), reached
    for note in range(notes - 1, -1, -1):
        free = min(limit - starts[note], width)
        if free > 0 and take[note, column := int(take[note, :free].argmin())] < skip[note, free]:
            chosen[note] = limit = starts[note] + column
    return chosen
