"""Many streams laid out on one grid, so that a question is put to all of them in one go."""

from collections.abc import Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from music.time import Ints
from scoring.stream import BEAT, Stream, runs

Bytes = NDArray[np.uint8]
Words = NDArray[np.uint64]

# The rolls, each a row of pitch classes for every step. TOP and BOTTOM hold on through rests.
# BASS is the lowest note of the last two beats, which is what a broken chord stands on.
STRUCK, SOUNDING, TOP, BOTTOM, BASS = range(5)

# A row is a byte for each pitch class, padded to sixteen so that it adds up as two machine words.
# Running totals overflow, but their differences are exact over any span of under 256 steps.
LANES = 16
LONGEST_SPAN = 16 * BEAT

MARGIN = BEAT + 1  # silent steps at each end of a stream
_ABOVE_ALL = 1000


class Tape:
    """Streams that are not empty. Pitch classes count from the first stream's first note.

    Methods take arrays of streams, by index, and of times, which may lie outside the stream.
    """

    def __init__(self, streams: Sequence[Stream]) -> None:
        self.beats = max(stream.beats for stream in streams)
        self._length = self.beats * BEAT + 2 * MARGIN
        self._home = int(streams[0].events[0, 2])

        # Every stream's events, one after another.
        self.counts = np.array([len(stream.events) for stream in streams])
        self.firsts = self.counts.cumsum() - self.counts
        self.stream = np.arange(len(streams)).repeat(self.counts)
        self.onset, self.duration, self.pitch = np.hstack([stream.events.T for stream in streams])
        self.bar_start, self.bar = np.hstack([_bars(stream) for stream in streams])
        self.pitch_class = (self.pitch - self._home) % 12
        self._find_chords()
        self._lay_rolls(streams)

    def heard(self, roll: Ints | int, stream: Ints, start: Ints, stop: Ints) -> Bytes:
        """For how many steps of each span a roll holds each pitch class: (..., LANES)."""
        origin = roll * self._top.size - 1
        before, after = (
            self._totals.take(origin + self._cell(stream, time), axis=0) for time in (start, stop)
        )
        return (after - before).view(np.uint8)

    def attacks(self, stream: Ints, time: Ints) -> Bytes:
        """Whether a note begins at each step from a beat before to a beat after: (..., 25)."""
        return self._attacks[self._cell(stream, time)]

    def edges(self, stream: Ints, time: Ints) -> Ints:
        """The highest and lowest pitches, or the latest during a rest, or else -1: (2, ...)."""
        cell = self._cell(stream, time)
        return np.stack([self._top.take(cell), self._bottom.take(cell)])

    def _cell(self, stream: Ints, time: Ints) -> Ints:
        step = np.minimum(np.maximum(time + MARGIN, 1), self._length - 1)
        cell: Ints = stream * self._length + step
        return cell

    def _find_chords(self) -> None:
        """For each event: the size of its chord, the notes below it, and the wait before it."""
        cell = self._cell(self.stream, self.onset)
        begins = np.diff(cell, prepend=-1) > 0
        chord = begins.cumsum() - 1
        lowest = np.flatnonzero(begins)[chord]
        self.chord_size = np.bincount(chord)[chord]
        self.chord_place = np.arange(len(cell)) - lowest
        self.wait = self.onset - self.onset[np.maximum(lowest - 1, self.firsts[self.stream])]
        classes = np.eye(12, LANES, dtype=np.uint8).view(np.uint64).take(self.pitch_class, axis=0)
        earlier = classes.cumsum(axis=0) - classes
        self.chord_so_far: Bytes = (earlier - earlier.take(lowest, axis=0)).view(np.uint8)

    def _lay_rolls(self, streams: Sequence[Stream]) -> None:
        onset, duration, pitch = np.hstack([stream.notes.T for stream in streams])
        owner = np.arange(len(streams)).repeat([len(stream.notes) for stream in streams])
        struck = self._cell(owner, onset)
        held, held_pitch = runs(struck, duration), pitch.astype(np.int16).repeat(duration)
        cells = len(streams) * self._length

        top, bottom = np.full(cells, -1, np.int16), np.full(cells, _ABOVE_ALL, np.int16)
        np.maximum.at(top, held, held_pitch)
        np.minimum.at(bottom, held, held_pitch)
        changes = top >= 0
        changes[:: self._length] = True  # nothing holds on from one stream into the next
        latest = np.maximum.accumulate(np.arange(cells) * changes)
        top, bottom = top.take(latest), bottom.take(latest)
        bass = _lowest_lately(bottom.reshape(len(streams), -1)).ravel()
        self._top, self._bottom = top, np.where(top < 0, top, bottom)

        row_of = np.zeros((_ABOVE_ALL + 2, LANES), dtype=np.uint8)  # empty for -1 and _ABOVE_ALL
        lane_of = (np.arange(_ABOVE_ALL) - self._home) % 12
        row_of[np.arange(_ABOVE_ALL), lane_of] = 1
        rolls = np.zeros((5, cells, LANES), dtype=np.uint8)
        rolls[STRUCK].ravel()[struck * LANES + lane_of[pitch]] = 1
        rolls[SOUNDING].ravel()[held * LANES + lane_of[pitch].repeat(duration)] = 1
        rolls[TOP:] = row_of.take([top, bottom, bass], axis=0)
        self._totals: Words = rolls.reshape(-1, LANES).view(np.uint64).cumsum(axis=0)

        attacks = np.zeros(cells + 2 * BEAT, dtype=np.uint8)
        attacks[struck + BEAT] = 1
        self._attacks: Bytes = sliding_window_view(attacks, 2 * BEAT + 1)


def _bars(stream: Stream) -> Ints:
    """The start and length of the bar that each event lies in."""
    lines = stream.lines
    index = np.minimum(lines.searchsorted(stream.events[:, 0], side="right"), len(lines) - 1)
    start = lines[index - 1]
    return np.array([start, np.maximum(lines[index] - start, 2)])


def _lowest_lately(bottom: NDArray[np.int16]) -> NDArray[np.int16]:
    """The minimum over the last two beats, by a window that doubles: (streams, steps)."""
    lowest = bottom.copy()
    for back in (1, 2, 4, 8, 8):
        lowest[:, back:] = np.minimum(lowest[:, back:], lowest[:, :-back])
    return lowest
