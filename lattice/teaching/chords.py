"""Chords in a row, as the checks see them: one phrase, many trial phrases, or a whole corpus."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from lattice.rules import Collection
from lattice.rules.collection import OFF_BEAT, PER_SLICE, PER_VOICE
from lattice.teaching.phrases import BLANK, Phrase
from music.time import Ints

Mask = NDArray[np.bool_]
Item = TypeVar("Item", bound=np.generic)

TRIADS = ((0, 4, 7), (0, 3, 7), (0, 3, 6))
DOMINANTS = ((0, 4, 7, 10), (0, 4, 10))
OTHER_SEVENTHS = ((0, 3, 7, 10), (0, 3, 6, 10), (0, 3, 10), (0, 4, 7, 11))
THIRDS = ((0, 4), (0, 3))
HARMONIES = (*TRIADS, *DOMINANTS, *OTHER_SEVENTHS, *THIRDS, (0, 3, 6, 9))


def roots(*shapes: tuple[int, ...]) -> Ints:
    """For each set of pitch classes, as 12 bits: its root if it has one of these shapes, or -1."""
    table = np.full(1 << 12, -1)
    for shape in shapes:
        for root in range(12):
            table[sum(1 << (root + step) % 12 for step in shape)] = root
    return table


def before(values: NDArray[Item]) -> NDArray[Item]:
    return np.roll(values, 1, axis=0)


def after(values: NDArray[Item]) -> NDArray[Item]:
    return np.roll(values, -1, axis=0)


@dataclass(frozen=True, eq=False)
class Chords:
    music: Collection  # in C major or A minor
    follows: Mask  # whether the row above is the chord just before
    closes: Mask  # whether a phrase ends here

    @staticmethod
    def of(music: Collection) -> "Chords":
        last = np.diff(music.piece, append=-1) != 0
        closes = last | (music.fermata > after(music.fermata))
        return Chords(music, music.history > 0, closes)

    @staticmethod
    def trying(phrase: Phrase, versions: Ints | None = None) -> "Chords":
        """A phrase, or [version, chord, voice] other notes for it, one version after another."""
        one, count = phrase.collection(), 1 if versions is None else len(versions)
        rows = np.tile(np.arange(len(one)), count)
        columns = {name: getattr(one, name)[rows] for name in PER_VOICE + PER_SLICE}
        if versions is not None:
            columns["pitch"] = versions.reshape(len(rows), -1)
        music = replace(one, pieces=(replace(one.pieces[0], slices=len(rows)),), **columns)
        return Chords(music, rows > 0, (rows == len(one) - 1) & phrase.closes)

    @property
    def pitch(self) -> Ints:
        return self.music.pitch

    @cached_property
    def as_sung(self) -> Ints:
        """The pitches in their piece's own key."""
        shifts = np.array([piece.shift for piece in self.music.pieces])
        return np.asarray(self.pitch - shifts[self.music.piece, None])

    @cached_property
    def written(self) -> Mask:
        return np.asarray(self.pitch != BLANK)

    @cached_property
    def whole(self) -> Mask:
        return np.asarray(self.written.all(axis=1))

    @cached_property
    def on_beat(self) -> Mask:
        return np.asarray(self.music.beat != OFF_BEAT)

    @cached_property
    def linked(self) -> Mask:
        """[row, voice]: whether this note and the one before it are both there."""
        return np.asarray(self.follows[:, None] & self.written & before(self.written))

    @cached_property
    def move(self) -> Ints:
        """[row, voice]: the semitones up from the note before, or 0 if there is none."""
        return np.where(self.linked, self.pitch - before(self.pitch), 0)

    @cached_property
    def opens(self) -> Mask:
        """Whether a new phrase begins here, after a breath."""
        return np.asarray(~self.follows | before(self.closes))

    @cached_property
    def bits(self) -> Ints:
        """[row, voice]: each pitch class as a bit."""
        return np.asarray(self.written << self.pitch % 12)

    @cached_property
    def notes(self) -> Ints:
        """Each chord's set of pitch classes, to look up in a table from `roots`."""
        return np.asarray(np.bitwise_or.reduce(self.bits, axis=1))

    @cached_property
    def tonic(self) -> Ints:
        return 9 * self.music.minor

    @cached_property
    def began(self) -> Ints:
        """[row, voice]: the row at which the voice came to this pitch."""
        rows = np.arange(len(self.pitch))[:, None]
        return np.maximum.accumulate(np.where(self.linked & (self.move == 0), 0, rows), axis=0)

    @cached_property
    def next_move(self) -> Ints:
        """[row, voice]: how the voice leaves this pitch, whenever it does; 0 if it never does."""
        count = len(self.pitch)
        rows = np.where(self.linked & (self.move == 0), count, np.arange(count)[:, None])
        coming = np.minimum.accumulate(rows[::-1], axis=0)[::-1]
        moves = np.vstack([self.move, 0 * self.move[:1]])
        return np.take_along_axis(moves, np.vstack([coming[1:], 0 * coming[:1] + count]), axis=0)
