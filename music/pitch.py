"""Pitch names and keys.

A pitch is a MIDI number. Its spelling is a place on the line of fifths: F is -1, C is 0, G is 1,
and each sharp adds 7. So C♯ (7) and D♭ (-5) are one pitch class with two spellings.
"""

from dataclasses import dataclass
from typing import Literal

Mode = Literal["major", "minor"]

UNSPELLED = -128


def pitch_class(spelling: int) -> int:
    return spelling * 7 % 12


def letter(spelling: int) -> str:
    return "FCGDAEB"[(spelling + 1) % 7]


def sharps(spelling: int) -> int:
    """How many semitones the letter is raised; flats count below zero."""
    return (spelling + 1) // 7


def spelling_of(letter: str, sharps: int = 0) -> int:
    return "FCGDAEB".index(letter) - 1 + 7 * sharps


def pitch_at(spelling: int, octave: int) -> int:
    """The MIDI number of a written note. The octave goes with the letter, so B♯3 is 60."""
    return 12 * (octave + 1) + pitch_class(spelling_of(letter(spelling))) + sharps(spelling)


def name(spelling: int) -> str:
    """A spelling as people write it, such as "B♭"."""
    return letter(spelling) + "♯" * sharps(spelling) + "♭" * -sharps(spelling)


@dataclass(frozen=True)
class Key:
    """A key, by its signature (sharps above zero, flats below) and mode."""

    fifths: int
    mode: Mode = "major"

    @classmethod
    def on(cls, tonic: int, mode: Mode) -> "Key":
        """The key on a pitch class, with the simpler of its signatures."""
        relative_major = tonic + 3 if mode == "minor" else tonic
        return cls((relative_major * 7 + 6) % 12 - 6, mode)

    def __str__(self) -> str:
        return f"{name(self._tonic_spelling)} {self.mode}"

    @property
    def _tonic_spelling(self) -> int:
        return self.fifths + 3 if self.mode == "minor" else self.fifths

    @property
    def tonic(self) -> int:
        """The pitch class of the home note."""
        return pitch_class(self._tonic_spelling)

    @property
    def scale(self) -> tuple[int, ...]:
        """The signature's seven pitch classes, rising from the tonic."""
        steps = (0, 2, 3, 5, 7, 8, 10) if self.mode == "minor" else (0, 2, 4, 5, 7, 9, 11)
        return tuple((self.tonic + step) % 12 for step in steps)

    def spell(self, pitch: int) -> int:
        """The likeliest spelling of a pitch here: the scale, and its nearest sharps and flats."""
        flattest = self.fifths - (2 if self.mode == "minor" else 3)
        return flattest + (pitch * 7 - flattest) % 12


@dataclass(frozen=True)
class KeySignature:
    """A signature as a file states it. Files often leave the mode out."""

    start: int
    fifths: int
    mode: Mode | None = None
