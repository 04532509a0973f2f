"""Music made by chance from real music, for claims about what a composer writes at all.

Each keeps everything but the pitches, and destroys one kind of order in those.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from lattice.rules import Collection
from music.time import Ints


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
