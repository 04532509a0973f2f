"""Music made by chance from real music, for claims about what a composer writes at all.

Each keeps everything but the pitches, and destroys one kind of order in those.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from lattice.curriculum.score import Score
from lattice.rules import Collection
from music.time import Ints

PARTLY_CHANCE = "Scrambled music leans the same way, though less: some of this lift is not style."


@dataclass(frozen=True)
class Chance:
    words: str
    redraw: Callable[[Ints, Generator], Ints]  # one piece's [slice, voice]

    def of(self, music: Collection) -> Collection:
        random = np.random.default_rng(0)
        pieces = np.split(music.pitch, np.flatnonzero(np.diff(music.piece)) + 1)
        return replace(music, pitch=np.concatenate([self.redraw(p, random) for p in pieces]))


ANY_PITCH = Chance(
    "pitches drawn evenly from each voice's compass in the piece",
    lambda pitch, random: random.integers(pitch.min(0), pitch.max(0) + 1, pitch.shape),
)
ANY_ORDER = Chance(
    "each voice's own pitches in a random order",
    lambda pitch, random: random.permuted(pitch, axis=0),
)
ANY_VOICE = Chance(
    "the same chords with their notes dealt to the voices at random",
    lambda pitch, random: random.permuted(pitch, axis=1),
)
OUT_OF_STEP = Chance(
    "the same four lines slid out of step with each other",
    lambda pitch, random: np.stack([np.roll(v, random.integers(len(v))) for v in pitch.T], axis=1),
)


def scrambled(music: Collection) -> Collection:
    """The same rhythms, with each voice's pitches in a random order within each piece.

    A definition that passes here owes some of its lift to the scale or the rhythm alone.
    """
    rows = np.arange(len(music))[:, None].repeat(len(music.voices), axis=1)
    began = np.maximum.accumulate(np.where(Score(music).struck.T, rows, 0))
    drawn = np.take_along_axis(ANY_ORDER.of(replace(music, pitch=rows)).pitch, began, axis=0)
    pitch, spelling = (np.take_along_axis(a, drawn, axis=0) for a in (music.pitch, music.spelling))
    return replace(music, pitch=pitch, spelling=spelling)
