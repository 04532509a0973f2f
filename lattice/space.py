"""The space of chords: every combination of one pitch from each voice's range.

Voices are letters, from the top down. Arrays of chords have one row per chord and one column per
voice. A distribution over the space has one axis per voice.
"""

from dataclasses import dataclass
from itertools import combinations
from math import prod

import numpy as np

from music.time import Ints

VOICES = {1: "S", 2: "SB", 3: "SAB", 4: "SATB"}
CHOIR = {"S": range(52, 85), "A": range(48, 80), "T": range(44, 75), "B": range(31, 68)}
MAX_CHORDS = 2_000_000
NARROWEST = 31  # a range needs room around the data, or there is no rule of range to learn


@dataclass(frozen=True)
class Space:
    """By default, the 1,211,232 chords that a choir can sing in C major or A minor."""

    ranges: tuple[range, ...] = tuple(CHOIR.values())

    def __post_init__(self) -> None:
        if len(self.ranges) not in VOICES or min(self.shape) < 12 or self.size > MAX_CHORDS:
            limits = f"1 to 4 ranges of an octave or more, and at most {MAX_CHORDS:,} chords"
            raise ValueError(f"a space has {limits}")

    @classmethod
    def around(cls, chords: Ints) -> "Space":
        """The choir's range for each voice that fits it, and otherwise the range of the data."""
        voices = VOICES[chords.shape[1]]
        widest = min(int(MAX_CHORDS ** (1 / len(voices))), 88)
        return cls(
            tuple(_range(line, CHOIR[v], widest) for v, line in zip(voices, chords.T, strict=True))
        )

    @property
    def voices(self) -> str:
        return VOICES[len(self.ranges)]

    @property
    def shape(self) -> tuple[int, ...]:
        return tuple(map(len, self.ranges))

    @property
    def size(self) -> int:
        return prod(self.shape)

    @property
    def lowest(self) -> Ints:
        return np.array([pitches.start for pitches in self.ranges])

    @property
    def windows(self) -> list[str]:
        """Every choice of voices, the smallest first."""
        sizes = range(1, len(self.voices) + 1)
        return ["".join(chosen) for size in sizes for chosen in combinations(self.voices, size)]

    def axes(self, window: str) -> list[int]:
        return columns(window, self.voices)

    def places(self, chords: Ints) -> Ints:
        """Each note's index along its axis. A note out of range is moved in by octaves."""
        place, last = chords - self.lowest, np.array(self.shape) - 1
        if place.min(initial=0) >= 0 and (place <= last).all():
            return place
        place = np.where(place < 0, place % 12, place)
        return np.where(place > last, last - (last - place) % 12, place)


def columns(window: str, voices: str) -> list[int]:
    """Where each voice of a window stands among `voices`."""
    if not set(window) <= set(voices):
        raise ValueError(f"this needs the voices {window}, and the music has only {voices}")
    return [voices.index(voice) for voice in window]


def _range(line: Ints, usual: range, widest: int) -> range:
    low, high = int(line.min()), int(line.max())
    if low in usual and high in usual:
        return usual
    if high - low >= widest:
        covered = np.convolve(np.bincount(line - low), np.ones(widest, dtype=int), "valid")
        low += int(covered.argmax())
        return range(low, low + widest)
    width = max(high - low + 1, NARROWEST)
    low = min(max((low + high + 1 - width) // 2, 0), 128 - width)
    return range(low, low + width)
