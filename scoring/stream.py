"""One side of a pair, as the networks hear it.

Time is counted in steps, twelve to a beat, and a beat is always a quarter note. All the pitched
parts of a song make one stream. Drums, velocity, tempo and spelling are not heard.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import ArrayLike, NDArray

from music import QUARTER, Notes, Song
from music.time import Ints

Singles = NDArray[np.float32]
Bools = NDArray[np.bool_]

BEAT = 12
LONGEST_NOTE = 16 * BEAT

# The rolls, each a row of twelve pitch classes for every step. TOP and BOTTOM hold on through
# rests. BASS is the lowest note of the last two beats, which is what a broken chord stands on.
STRUCK, SOUNDING, TOP, BOTTOM, BASS = range(5)


def steps(ticks: ArrayLike) -> Ints:
    """Ticks as the nearest steps."""
    return (np.asarray(ticks, dtype=np.int64) * BEAT + QUARTER // 2) // QUARTER


def bar_lines(song: Song) -> Ints:
    """The step at which each bar starts, and at which the last one ends."""
    return steps([0, *(bar.end for bar in song.bars)])


def rows(notes: Notes) -> Ints:
    """Notes on the grid of steps, each a row of onset, duration and pitch."""
    duration = np.clip(steps(notes.duration), 1, LONGEST_NOTE)
    return np.stack([steps(notes.onset), duration, notes.pitch], axis=1)


@dataclass(frozen=True, eq=False)
class Stream:
    """Rows of onset, duration and pitch, in any order, and the bar lines they are played to."""

    notes: Ints
    lines: Ints

    @staticmethod
    def of(song: Song) -> "Stream":
        return Stream(rows(song.pitched), bar_lines(song))

    @cached_property
    def events(self) -> Ints:
        """The notes to predict, by onset and then pitch. An octave doubling is no new event."""
        onset, duration, pitch = self.notes.T
        ordered = self.notes[np.lexsort((-duration, pitch, onset))]
        _, first = np.unique(ordered[:, 0] * 12 + ordered[:, 2] % 12, return_index=True)
        return ordered[np.sort(first)]

    @cached_property
    def beats(self) -> int:
        """The length up to the end of the last note, in whole beats."""
        return -(-int((self.notes[:, 0] + self.notes[:, 1]).max(initial=0)) // BEAT)

    def playing(self, beats: int) -> Bools:
        """Whether anything sounds in each of the first `beats` beats."""
        return np.bincount(self._held[0] // BEAT, minlength=beats)[:beats] > 0

    def struck(self, times: Ints) -> Bools:
        """Whether a note begins at each of `times`, which may lie outside the stream."""
        return self._attacks.take(times + 1, mode="clip")

    def heard(self, roll: Ints | int, start: Ints, stop: Ints) -> Singles:
        """For how many steps of each span a roll holds each pitch class.

        The arguments broadcast together, and the result has one more axis, of twelve.
        """
        last = self.beats * BEAT
        times = np.minimum(np.maximum([start, stop], 0), last)
        before, after = self._totals.take(roll * (last + 1) + times, axis=0)
        count: Singles = after - before
        return count

    @cached_property
    def _held(self) -> tuple[Ints, Ints]:
        """The time and pitch of every step of every note."""
        onset, duration, pitch = self.notes.T
        skipped = onset - (np.cumsum(duration) - duration)
        return np.arange(duration.sum()) + skipped.repeat(duration), pitch.repeat(duration)

    @cached_property
    def _attacks(self) -> Bools:
        return np.bincount(self.notes[:, 0] + 1, minlength=self.beats * BEAT + 2) > 0

    @cached_property
    def _totals(self) -> Singles:
        """Running totals of the rolls, one roll after another: (rolls * steps, 12)."""
        length = self.beats * BEAT
        time, pitch = self._held
        top, bottom = np.full(length, -1), np.full(length, np.iinfo(np.int64).max)
        np.maximum.at(top, time, pitch)
        np.minimum.at(bottom, time, pitch)
        latest = np.maximum.accumulate(np.where(top < 0, time.min(), np.arange(length)))
        top, bottom = top[latest], bottom[latest]
        lately = np.concatenate([bottom[:1].repeat(2 * BEAT - 1), bottom])
        bass = sliding_window_view(lately, length).min(axis=0)

        rolls = np.zeros((5, length + 1, 12), dtype=np.float32)
        rolls[STRUCK, self.notes[:, 0] + 1, self.notes[:, 2] % 12] = 1
        rolls[SOUNDING, time + 1, pitch % 12] = 1
        begun = np.arange(time.min(), length)
        for roll, line in ((TOP, top), (BOTTOM, bottom), (BASS, bass)):
            rolls[roll, begun + 1, line[begun] % 12] = 1
        return rolls.cumsum(axis=1).reshape(-1, 12)
