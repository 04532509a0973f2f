"""One side of a pair, as the networks hear it.

Time is counted in steps, twelve to a beat, and a beat is always a quarter note. All the pitched
parts of a song make one stream. Drums, velocity, tempo and spelling are not heard.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from music import QUARTER, Notes, Song
from music.time import Ints

Singles = NDArray[np.float32]
Bools = NDArray[np.bool_]

BEAT = 12
LONGEST_NOTE = 16 * BEAT

# Between pitch classes: unisons, thirds, fourths, fifths and sixths.
CONSONANT = np.isin((np.arange(12)[:, None] - np.arange(12)) % 12, [0, 3, 4, 5, 7, 8, 9])


def steps(ticks: ArrayLike) -> Ints:
    """Ticks as the nearest steps."""
    return (np.asarray(ticks, dtype=np.int64) * BEAT + QUARTER // 2) // QUARTER


def bar_lines(song: Song) -> Ints:
    """The step at which each bar starts, and at which the last one ends."""
    return steps([0, *(bar.end for bar in song.bars)])


def rows(notes: Notes) -> Ints:
    """Notes on the grid of steps, each a row of onset, duration and pitch."""
    duration = np.maximum(np.minimum(steps(notes.duration), LONGEST_NOTE), 1)
    return np.array([steps(notes.onset), duration, notes.pitch]).T


@dataclass(frozen=True, eq=False)
class Stream:
    """Rows of onset, duration and pitch, in any order, and the bar lines they are played to."""

    notes: Ints
    lines: Ints

    @staticmethod
    def of(song: Song) -> "Stream":
        return Stream(rows(song.pitched), bar_lines(song))

    @cached_property
    def kept(self) -> Ints:
        """Which notes are events, by onset and then pitch. An octave doubling is no new event."""
        onset, duration, pitch = self.notes.T
        order = np.lexsort((-duration, pitch, onset))
        _, first = np.unique((onset * 12 + pitch % 12)[order], return_index=True)
        return order[np.sort(first)]

    @cached_property
    def events(self) -> Ints:
        """The notes to predict."""
        return self.notes[self.kept]

    @cached_property
    def beats(self) -> int:
        """The length up to the end of the last note, in whole beats."""
        return len(self._playing)

    def playing(self, beats: int) -> Bools:
        """Whether anything sounds in each of the first `beats` beats."""
        playing = np.zeros(beats, dtype=np.bool_)
        playing[: self.beats] = self._playing[:beats]
        return playing

    @cached_property
    def _playing(self) -> Bools:
        onset, duration, _ = self.notes.T
        stopped = np.bincount((onset + duration + BEAT - 1) // BEAT)
        return (np.bincount(onset // BEAT, minlength=len(stopped)) - stopped).cumsum()[:-1] > 0


Pair = tuple[Stream, Stream]


def in_order(a: Stream, b: Stream) -> bool:
    """An order that transposition leaves alone. Working in it makes symmetry exact."""
    first, second = ((side.events - [0, 0, side.events[0, 2]]).tobytes() for side in (a, b))
    return bool(first <= second)


def pitch_profile(notes: Ints) -> Ints:
    """How long each pitch class sounds."""
    return np.bincount(notes[:, 2] % 12, notes[:, 1], 12).astype(np.int64)


def best_transposition(lead: Ints, answer: Ints) -> int:
    """The semitones by which to move an answer so that it most shares the lead's pitch classes."""
    shifts = np.arange(-5, 7)
    fits = pitch_profile(lead)[(np.arange(12) + shifts[:, None]) % 12] @ pitch_profile(answer)
    return int(shifts[fits.argmax()])


def runs(first: Ints, count: Ints) -> Ints:
    """`count` numbers up from each of `first`, one run after another."""
    numbers: Ints = np.arange(count.sum()) + (first - (count.cumsum() - count)).repeat(count)
    return numbers
