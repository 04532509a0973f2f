"""A learned rule set, as the style that steers new notes and voicing.

The student of the rules is too slow to ask note by note in a live room. So it is asked once, about
its own collection, and what it expects is kept as a few small tables of bits.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np

from lattice.fragments.surprisal import WIDEST, surprisal
from lattice.fragments.table import Table
from lattice.rules import Collection, Pattern, Rulebook, Student
from lattice.rules.trace import MOST_RULES
from music.chords import QUALITIES
from music.time import Floats, Ints

MOST_SLICES = 12_000  # that the student is asked about
PRIOR = 10.0  # what is known beforehand counts as this many notes in each row of a table
CHANCE_OF_PARALLEL = 0.15  # that a bass which took no care would move just as the tune does
WHIMS = np.random.default_rng(0).gumbel(size=(257, 12)) / np.log(2)


@dataclass(frozen=True, eq=False)
class Style(Table):
    """Every table is in bits. Styles with equal tables are equal, and hash alike."""

    turns: Floats  # [interval before, interval], as in `surprisal`
    degrees: Floats  # [minor?, semitones above the tonic]
    inversions: Floats  # [a seventh chord?, the root, third, fifth or seventh in the bass]
    outer: Floats  # [semitones from the bass up to the tune, within the octave]
    parallel: Floats  # one number: for fifths or octaves in a row between the two

    @staticmethod
    @cache
    def plain() -> "Style":
        """What Motet does when no style is chosen."""
        inversions = np.array([[0.0, 1.0, 4.0, 0.0], [0.0, 0.75, 1.75, 4.5]])
        return Style(surprisal(), np.zeros((2, 12)), inversions, np.zeros(12), np.array([1.5]))

    @property
    def learned(self) -> bool:
        return self != Style.plain()

    def whims(self, places: Ints, choices: Ints) -> Floats:
        """Bits to take off the cost of each choice, by chance, but always alike at one place.

        The cheapest line has only a style's commonest habit. With Gumbel noise on its costs it is
        more like a draw from the style.
        """
        return np.asarray(WHIMS[places % len(WHIMS), choices % 12] * self.learned)

    @staticmethod
    def of(collection: Collection, *books: Rulebook) -> "Style":
        """The style of the rules that `books` have so far learned from `collection`.

        It is plain in whatever no rule speaks of.
        """
        patterns = [pattern for book in books for pattern in _in_force(collection, book)]
        style, music = Style.plain(), _sample(collection)
        if any(len(pattern.voices) > 2 and "B" in pattern.voices for pattern in patterns):
            style = style.replace(inversions=_inversions(music))
        outer = [p for p in patterns if all(t.back or {*t.voices} <= {*"SB"} for t in p.terms)]
        if not outer:
            return style
        student = Student.taught((collection, pattern.id) for pattern in outer[:MOST_RULES])
        tune = student.chances(music, "S")
        style = style.replace(degrees=_degrees(music, tune))
        if any(pattern.n > 1 and pattern.voices == "S" for pattern in outer):
            style = style.replace(turns=_turns(music, tune))
        if any(pattern.voices == "SB" for pattern in outer):
            bass = student.chances(music, "B")
            style = style.replace(outer=_outer(music, bass))
            if any(pattern.n > 1 and pattern.voices == "SB" for pattern in outer):
                style = style.replace(parallel=_parallel(music, bass))
        return style


def _in_force(collection: Collection, book: Rulebook) -> list[Pattern]:
    book.trace.require_from(collection)
    retired = {id for rule in book.trace.rules for id in rule.retires}
    return [rule.pattern for rule in book.trace.rules if rule.id not in retired]


def _sample(collection: Collection) -> Collection:
    return collection.only(range(0, len(collection.pieces), len(collection) // MOST_SLICES + 1))


def _bits(counts: Floats) -> Floats:
    """Each row's surprisal, above that of its likeliest entry."""
    return np.asarray(np.log2(counts.max(axis=-1, keepdims=True) / counts))


def _turns(music: Collection, chances: Floats) -> Floats:
    rows = np.flatnonzero(music.onset[:, 0] == music.tick)
    pitch = music.pitch[rows, 0]
    rows, last, before = rows[2:], pitch[1:-1], np.diff(pitch)[:-1].clip(-WIDEST, WIDEST)
    reached = (last[:, None] + np.arange(-WIDEST, WIDEST + 1)).clip(0, 127)
    expected = chances[rows[:, None], reached] * (music.history[rows, None] >= 2)
    plain = 2 ** -surprisal()
    # After an interval that the style seldom has, it goes on as it does after any.
    counts = PRIOR * (expected.sum(axis=0) + PRIOR * plain) / (expected.sum() + PRIOR)
    np.add.at(counts, before + WIDEST, expected)
    # To the student a held note is a repeated one, so repeats keep their plain share.
    counts[:, WIDEST] = 0
    counts *= (1 - plain[:, [WIDEST]]) / counts.sum(axis=1, keepdims=True)
    counts[:, WIDEST] = plain[:, WIDEST]
    return np.asarray(-np.log2(counts))


def _degrees(music: Collection, chances: Floats) -> Floats:
    counts = np.full((2, 12), PRIOR)
    for minor in (0, 1):
        degree = (np.arange(128) + 3 * minor) % 12
        counts[minor] += np.bincount(degree, chances[music.minor == minor].sum(axis=0))
    return _bits(counts)


def _outer(music: Collection, chances: Floats) -> Floats:
    rows = music.beat > 0
    interval = (music.pitch[rows, :1] - np.arange(128)) % 12
    return _bits(np.asarray(PRIOR + np.bincount(interval.ravel(), chances[rows].ravel(), 12)))


def _parallel(music: Collection, chances: Floats) -> Floats:
    tune, bass = music.pitch[:, 0], music.pitch[:, -1]
    rise = np.diff(tune, append=tune[-1])
    perfect = np.isin((tune - bass) % 12, (0, 7))
    rows = np.flatnonzero(perfect & (rise != 0) & (np.roll(music.history, -1) > 0))
    expected = chances[rows + 1, (bass + rise)[rows].clip(0, 127)].sum()
    share = (expected + PRIOR * CHANCE_OF_PARALLEL) / (len(rows) + PRIOR)
    return np.log2([CHANCE_OF_PARALLEL / share])


def _inversions(music: Collection) -> Floats:
    """Counted in the collection, as a rule's own histogram is, wherever a whole chord sounds."""
    pitch = music.pitch[music.beat > 0]
    counts = PRIOR * 2 ** -Style.plain().inversions
    sounding = np.bitwise_or.reduce(1 << (pitch - pitch[:, -1:]) % 12, axis=1)
    for name in ("major", "minor", "dominant", "minor-seventh"):
        tones = QUALITIES[name].intervals
        for inversion, bass in enumerate(tones):
            shape = sum(1 << (tone - bass) % 12 for tone in tones)
            counts[len(tones) - 3, inversion] += np.count_nonzero(sounding == shape)
    return _bits(counts)
