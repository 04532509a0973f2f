"""The notes and rests that a kern token holds."""

import re
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from music.formats import limits
from music.notation import kit
from music.pitch import pitch_at, spelling_of

PITCH = re.compile(r"([A-Ga-g])\1*")
LENGTH = re.compile(r"(\d{1,6})(?:%(\d{1,6}))?")


class Head(NamedTuple):
    """A note or a rest."""

    length: Fraction | None  # in quarter notes; chant has none, and a chord may give it once
    pitch: int | None
    spelling: int
    place: int  # on a drum staff
    signs: str


@lru_cache(maxsize=4096)  # a score repeats a few hundred tokens
def heads(token: str) -> tuple[tuple[Head, ...], int]:
    """The notes and rests that take time, and the number of grace notes."""
    limits.check(len(token), 2000, "characters in a chord")
    written = [head for head in token.split() if re.search(r"[A-Ga-gr\d]", head)]
    timed = tuple(_head(head) for head in written if "q" not in head and "Q" not in head)
    return timed, len(written) - len(timed)


def _head(text: str) -> Head:
    if "r" in text or not (found := PITCH.search(text)):
        return Head(_length(text), None, 0, 0, text)
    letter = found[1].upper()
    octave = 3 + len(found[0]) if found[1].islower() else 4 - len(found[0])
    spelling = spelling_of(letter, text.count("#") - text.count("-"))
    return Head(
        _length(text), pitch_at(spelling, octave), spelling, kit.place(letter, octave), text
    )


def _length(text: str) -> Fraction | None:
    """4 is a quarter note, 0 a breve, 00 a long, and 3%2 two thirds of a whole."""
    if not (found := LENGTH.search(text)):
        return None
    count = int(found[1])
    wholes = Fraction(int(found[2] or 1), count) if count else Fraction(2 ** len(found[1]))
    return 4 * wholes * (2 - Fraction(1, 2 ** min(text.count("."), 8)))
