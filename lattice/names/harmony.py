"""Chord names and Roman numerals for sets of pitch classes, in C major or A minor."""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from music.chords import QUALITIES
from music.pitch import Key, Mode, letter, name, sharps


class Kind(NamedTuple):
    intervals: tuple[int, ...]
    suffix: str  # in a chord symbol
    short: str
    spoken: str
    sign: str = ""  # after a Roman numeral

    @property
    def is_triad(self) -> bool:
        return self in (MAJOR, MINOR)

    @property
    def is_seventh(self) -> bool:
        return self.intervals[-1] >= 9

    @property
    def is_symmetric(self) -> bool:
        """Whether its inversions sound alike, so that only spelling could tell its root."""
        return self.intervals in SYMMETRIC_ROOTS


def _kind(quality: str, short: str, spoken: str, sign: str = "") -> Kind:
    return Kind(QUALITIES[quality].intervals, QUALITIES[quality].suffix, short, spoken, sign)


MAJOR = _kind("major", "major", "major triad")
MINOR = _kind("minor", "minor", "minor triad")
KINDS = (
    MAJOR,
    MINOR,
    _kind("diminished", "dim", "diminished triad", "°"),
    _kind("augmented", "aug", "augmented triad", "+"),
    _kind("dominant", "dom7", "dominant seventh"),
    _kind("minor-seventh", "min7", "minor seventh chord"),
    _kind("major-seventh", "maj7", "major seventh chord", "M"),
    _kind("half-diminished", "half-dim7", "half-diminished seventh", "ø"),
    _kind("diminished-seventh", "dim7", "diminished seventh", "°"),
    _kind("suspended-fourth", "sus4", "suspended-fourth chord", "sus4"),
    Kind((0, 4, 10), "7(no5)", "dom7, no 5th", "dominant seventh without its fifth"),
    Kind((0, 3, 10), "m7(no5)", "min7, no 5th", "minor seventh chord without its fifth"),
    Kind((0, 4, 11), "maj7(no5)", "maj7, no 5th", "major seventh chord without its fifth", "M"),
    Kind((0, 7, 10), "7(no3)", "7th, no 3rd", "seventh chord without its third"),
    Kind((0, 5, 7, 10), "7sus4", "7sus4", "seventh chord with a suspended fourth", "sus4"),
    Kind((0, 2, 4, 7), "add9", "major add9", "major triad with an added ninth", "add9"),
    Kind((0, 2, 3, 7), "m(add9)", "minor add9", "minor triad with an added ninth", "add9"),
    Kind((0, 4, 5, 7), "add4", "major add4", "major triad with an added fourth", "add4"),
    Kind((0, 3, 5, 7), "m(add4)", "minor add4", "minor triad with an added fourth", "add4"),
    Kind((0, 3, 7, 11), "m(maj7)", "min-maj7", "minor-major seventh chord", "M"),
    Kind((0, 4, 8, 11), "aug(maj7)", "aug-maj7", "augmented major seventh chord", "+M"),
    Kind((0, 4, 6, 10), "7♭5", "French 6th", "French sixth chord", "♭5"),
)

# By semitones above the root: each member's name, and its place on the line of fifths.
MEMBERS = {0: "root", 2: "ninth", 3: "third", 4: "third", 5: "fourth"}
MEMBERS |= dict.fromkeys((6, 7, 8), "fifth") | dict.fromkeys((9, 10, 11), "seventh")
FIFTHS = {0: 0, 2: 2, 3: -3, 4: 4, 5: -1, 6: -6, 7: 1, 8: 8, 9: -9, 10: -2, 11: 5}

TRIAD_FIGURES = {"root": "5/3", "third": "6/3", "fifth": "6/4"}
SEVENTH_FIGURES = {"root": "7", "third": "6/5", "fifth": "4/3", "seventh": "4/2"}
RAISED = {"6/3": "⁶", "6/4": "⁶₄", "7": "⁷", "6/5": "⁶₅", "4/3": "⁴₃", "4/2": "⁴₂"}
NUMERALS = ("I", "II", "III", "IV", "V", "VI", "VII")
# Where any of several notes could be the root, the likeliest.
SYMMETRIC_ROOTS = {
    (0, 4, 8): (0, 5, 7, 10),
    (0, 3, 6, 9): (8, 1, 6),
    (0, 4, 6, 10): (11, 2, 4, 9, 7, 0),
}


@dataclass(frozen=True)
class Harmony:
    root: int
    kind: Kind

    def member(self, note: int) -> str:
        return MEMBERS[(note - self.root) % 12]

    def note(self, note: int) -> str:
        return name(self._spelling + FIFTHS[(note - self.root) % 12])

    @property
    def symbol(self) -> str:
        return self.note(self.root) + self.kind.suffix

    @property
    def spoken(self) -> str:
        """A triad in words, such as "C major", and any other chord by its symbol."""
        quality, _, noun = self.kind.spoken.partition(" ")
        return f"{self.note(self.root)} {quality}" if noun == "triad" else self.symbol

    def figures(self, bass: int) -> str | None:
        """The figured bass of an inversion, for the chords that are built of thirds."""
        if {2, 5} & set(self.kind.intervals):
            return None
        return (SEVENTH_FIGURES if self.kind.is_seventh else TRIAD_FIGURES)[self.member(bass)]

    def numeral(self, mode: Mode, bass: int | None = None) -> str:
        figures = self.figures(self.root if bass is None else bass)
        marks = "⁷" * (figures is None and self.kind.is_seventh) + self.kind.sign
        marks += RAISED.get(figures or "", "")
        if applied := self._applied(mode):
            return f"{applied[0]}{marks}/{applied[1]}"
        number, accidental = degree(self._spelling, mode)
        leading = mode == "minor" and (number, accidental) == (7, "♯")
        numeral = NUMERALS[number - 1]
        small = 3 in self.kind.intervals
        return accidental * (not leading) + (numeral.lower() if small else numeral) + marks

    @property
    def _spelling(self) -> int:
        """Major chords are on flats rather than sharps, and diminished ones on sharps."""
        shape = self.kind.intervals[1:3]
        flattest = -1 if shape == (3, 6) else -3 if shape[0] == 3 else -5
        return flattest + (self.root * 7 - flattest) % 12

    def _applied(self, mode: Mode) -> tuple[str, str] | None:
        """A chromatic chord as the dominant or leading-note chord of a triad in the key."""
        scale, steps = Key(0, mode).scale, self.kind.intervals
        native = {*scale, 8} if mode == "minor" else set(scale)
        if {(self.root + step) % 12 for step in steps} <= native:
            return None
        primary = self.root in (scale[0], scale[3])  # a major I or IV in a minor key is just that
        if steps[:3] == (0, 3, 6):
            role, goal = "vii", (self.root + 1) % 12
        elif steps in ((0, 4, 7, 10), (0, 4, 10)) or (self.kind == MAJOR and not primary):
            role, goal = "V", (self.root + 5) % 12
        else:
            return None
        if goal not in scale[1:] or goal == 11:
            return None
        major = goal in (0, 5, 7) or goal == scale[4]
        return role, Harmony(goal, MAJOR if major else MINOR).numeral(mode)


@cache
def recognise(notes: frozenset[int]) -> Harmony | None:
    """The chord that has exactly these pitch classes, if it has a name."""
    for kind in KINDS:
        for root in SYMMETRIC_ROOTS.get(kind.intervals, range(12)):
            if notes == {(root + step) % 12 for step in kind.intervals}:
                return Harmony(root, kind)
    return None


def degree(spelling: int, mode: Mode) -> tuple[int, str]:
    """A note's number in the scale, and its accidental. Both scales are all white keys."""
    scale = "CDEFGAB" if mode == "major" else "ABCDEFG"
    return scale.index(letter(spelling)) + 1, "♯" * sharps(spelling) + "♭" * -sharps(spelling)
