"""A collection as a theorist reads it: notes, chords, beats and phrases.

Definitions work on views. A view is many places at once, so its properties are arrays with one
column per place, and one row per voice or pair of voices where there are several.
`before, chord, after = score.beats.runs(3)` lines up every three beats in a row.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations
from typing import Self

import numpy as np
from numpy.typing import NDArray

from lattice.curriculum.harmony import NAMES, SEVENTHS, UNNAMED, name_chords, note_set
from lattice.rules import Collection
from lattice.rules.collection import OFF_BEAT
from music.time import Ints

Bools = NDArray[np.bool_]

SATB = "SATB"
SOPRANO, ALTO, TENOR, BASS = range(4)
PAIRS = tuple(map("".join, combinations(SATB, 2)))
NEIGHBOURS = ("SA", "AT", "TB")
OVER_BASS = ("SB", "AB", "TB")

PERFECT = (0, 7)
# Minor has both forms of its sixth and seventh.
SCALES = np.array([[0, 2, 4, 5, 7, 9, 11, 11, 11], [0, 2, 3, 5, 7, 8, 9, 10, 11]])


def step(move: Ints) -> Bools:
    return np.asarray((move != 0) & (np.abs(move) <= 2))


def leap(move: Ints) -> Bools:
    return np.abs(move) > 2


class Score:
    """Columns with one entry per slice. A phrase ends at a fermata or with the piece."""

    def __init__(self, music: Collection) -> None:
        self.music = music
        self.pitch, self.degree, self.spelling = music.pitch.T, music.degree.T, music.spelling.T
        self.rows = np.arange(len(music))
        self.root, self.quality, self.members = name_chords(self.degree, self.spelling)
        self.scale = note_set(SCALES.T)[music.minor]
        self.first = np.diff(music.piece, prepend=-1) != 0
        self.last = np.roll(self.first, -1)
        self.ends = self.last | (np.diff(music.fermata, append=0) < 0)
        self.phrase = np.cumsum(np.roll(self.ends, 1)) - 1
        self.stretch = np.cumsum(np.roll(self.ends, 1) | (music.history == 0))  # with no rest
        self.struck = (music.onset != np.roll(music.onset, 1, axis=0)).T | self.first

    @cached_property
    def slices(self) -> "Chords":
        return Chords(self, self.rows)

    @cached_property
    def harmony(self) -> Ints:
        """The slice that stands for each slice's beat: its first chord, or else its first slice."""
        starts = (self.music.beat != OFF_BEAT) | (np.diff(self.stretch, prepend=0) != 0)
        beat = np.cumsum(starts) - 1
        order = np.lexsort((self.quality == UNNAMED, beat))
        return np.asarray(order[starts][beat])

    @cached_property
    def beats(self) -> "Chords":
        """One slice for each beat on which a note starts. A phrase's last chord counts once."""
        bass = self.music.onset[:, -1]
        closing = (self.music.fermata == 1) & (bass == bass[self.ends][self.phrase])
        return self.slices.where(((self.harmony == self.rows) & ~closing) | self.ends)

    @cached_property
    def changes(self) -> "Chords":
        """The last beat of each harmony, passing over six-four chords and what is no chord."""
        kept = self.beats.where((self.beats.named & ~self.beats.six_four) | self.beats.ends)
        same = (np.diff(kept.root, append=-2) == 0) & (np.diff(kept.third, append=-2) == 0)
        return kept.where(~same | kept.ends)

    @cached_property
    def notes(self) -> "Tones":
        """Every note where it starts, voice after voice."""
        voice, rows = np.nonzero(self.struck)
        return Tones(self, rows, voice)

    @cached_property
    def foreign(self) -> Bools:
        """[voice, slice]: not in the beat's chord, nor making a new major or minor triad."""
        members = self.members[self.harmony]
        outside: Bools = (members != 0) & ((members >> self.degree) & 1 == 0)
        return outside & ~self.slices.consonant_triad


@dataclass(frozen=True)
class View:
    score: Score
    rows: Ints

    def where(self, chosen: Bools | Ints | slice) -> Self:
        return replace(self, rows=self.rows[chosen])

    def runs(self, length: int, across_phrases: bool = False) -> list[Self]:
        """Every `length` places in a row. Unless asked, none passes a phrase's end or a rest."""
        line = self._line(self.score.music.piece if across_phrases else self.score.stretch)
        starts = np.flatnonzero(line[length - 1 :] == line[: max(len(line) - length + 1, 0)])
        return [self.where(starts + offset) for offset in range(length)]

    def _line(self, unbroken: Ints) -> Ints:
        return unbroken[self.rows]

    @property
    def until(self) -> Ints:
        """The last slice of each place."""
        return self.rows

    @property
    def minor(self) -> Bools:
        return np.asarray(self.score.music.minor[self.rows] == 1)

    @property
    def on_beat(self) -> Bools:
        return np.asarray(self.score.music.beat[self.rows] != OFF_BEAT)

    @property
    def opens_piece(self) -> Bools:
        return np.asarray(self.score.first[self.rows])

    @property
    def ends_piece(self) -> Bools:
        return np.asarray(self.score.last[self.rows])

    @property
    def ends(self) -> Bools:
        """Whether a phrase ends here."""
        return np.asarray(self.score.ends[self.rows])

    def in_scale(self, degree: Ints) -> Bools:
        return np.asarray((self.score.scale[self.rows] >> degree % 12) & 1 == 1)


@dataclass(frozen=True)
class Tones(View):
    """Single notes."""

    voice: Ints

    def where(self, chosen: Bools | Ints | slice) -> Self:
        return replace(self, rows=self.rows[chosen], voice=self.voice[chosen])

    def _line(self, unbroken: Ints) -> Ints:
        return unbroken[self.rows] * len(SATB) + self.voice

    @property
    def pitch(self) -> Ints:
        return self.score.pitch[self.voice, self.rows]

    @property
    def degree(self) -> Ints:
        return self.score.degree[self.voice, self.rows]

    @property
    def spelling(self) -> Ints:
        return self.score.spelling[self.voice, self.rows]

    @property
    def foreign(self) -> Bools:
        return self.score.foreign[self.voice, self.rows]

    @property
    def chord(self) -> "Chords":
        return Chords(self.score, self.rows)


@dataclass(frozen=True)
class Chords(View):
    """Whole slices. Roots and functions are counted in the key of the piece."""

    @property
    def pitch(self) -> Ints:
        return self.score.pitch[:, self.rows]

    @property
    def degree(self) -> Ints:
        return self.score.degree[:, self.rows]

    @property
    def spelling(self) -> Ints:
        return self.score.spelling[:, self.rows]

    @property
    def struck(self) -> Bools:
        return np.asarray(self.score.struck[:, self.rows])

    def pairs(self, pairs: tuple[str, ...]) -> tuple[Ints, Ints]:
        """The pitches of the upper and of the lower voice of each pair."""
        pitch = self.pitch
        upper, lower = (pitch[[SATB.index(pair[side]) for pair in pairs]] for side in (0, 1))
        return upper, lower

    def gaps(self, pairs: tuple[str, ...]) -> Ints:
        """In semitones, and below zero where the voices cross."""
        upper, lower = self.pairs(pairs)
        return upper - lower

    def intervals(self, pairs: tuple[str, ...]) -> Ints:
        """Up from whichever note is lower, less octaves."""
        return np.abs(self.gaps(pairs)) % 12

    @property
    def note_set(self) -> Ints:
        return note_set(self.degree)

    def has(self, degree: int) -> Bools:
        return np.asarray((self.degree == degree).any(axis=0))

    @property
    def root(self) -> Ints:
        return self.score.root[self.rows]

    @property
    def third(self) -> Ints:
        """The degree of the chord's third."""
        return (self.root + 3 + self.is_a("major", "augmented", "dominant", "major-seventh")) % 12

    @property
    def above_root(self) -> Ints:
        return (self.degree - self.root) % 12

    def is_a(self, *qualities: str) -> Bools:
        wanted = np.array([name in qualities for name in (*NAMES, None)])
        return np.asarray(wanted[self.score.quality[self.rows]])

    @property
    def named(self) -> Bools:
        return self.is_a(*NAMES)

    @property
    def complete(self) -> Bools:
        return np.asarray(self.note_set == self.score.members[self.rows])

    @property
    def seventh(self) -> Bools:
        return self.is_a(*SEVENTHS)

    @property
    def consonant_triad(self) -> Bools:
        return self.is_a("major", "minor")

    @property
    def root_position(self) -> Bools:
        return np.asarray(self.named & (self.above_root[-1] == 0))

    @property
    def six_four(self) -> Bools:
        return np.asarray(self.consonant_triad & (self.above_root[-1] == 7))

    @property
    def dominant_shaped(self) -> Bools:
        return self.is_a("major", "dominant")

    @property
    def diminished(self) -> Bools:
        return self.is_a("diminished", "half-diminished", "diminished-seventh")

    @property
    def tonic(self) -> Bools:
        return np.asarray(self.consonant_triad & (self.root == 0))

    @property
    def five(self) -> Bools:
        """V or V7."""
        return np.asarray(self.dominant_shaped & (self.root == 7))

    @property
    def dominant(self) -> Bools:
        """V or vii°, with or without a seventh."""
        return np.asarray(self.five | (self.diminished & (self.root == 11)))

    @property
    def predominant(self) -> Bools:
        """ii or IV, with or without a seventh, in notes of the scale."""
        return np.asarray(np.isin(self.root, (2, 5)) & self.in_scale(self.degree).all(axis=0))

    @property
    def submediant(self) -> Bools:
        in_major = self.is_a("minor", "minor-seventh") & (self.root == 9)
        in_minor = self.is_a("major", "major-seventh") & (self.root == 8)
        return np.asarray(np.where(self.minor, in_minor, in_major))

    def rise_to(self, other: "Chords") -> Ints:
        """Semitones from this root up to the other's, or -1 unless both are chords."""
        return np.where(self.named & other.named, (other.root - self.root) % 12, -1)
