"""What a rule is about, and its id.

A term is one thing measured at a slice: a feature of the chord, how some voices moved to it, or a
cue such as the beat. A pattern counts some terms, given others from the same or earlier slices.

    SB.diff.mod12                          the outer voices' interval
    SATB.figured-bass~S.mod12              the join of two features
    S.steps_given_S.steps.back1~beat       the soprano's move, given its last move and the beat
"""

import re
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from lattice.features import Feature
from lattice.maps import Values, pack
from lattice.rules.collection import Collection
from lattice.space import Space, columns
from music.time import Ints

CUES = {"beat": 3, "fermata": 2, "mode": 2}  # and how many values each has
WIDEST_MOVE = 13
STATIC, OBLIQUE, CONTRARY, SIMILAR, PARALLEL = range(5)
MOTIONS = {"semitones": WIDEST_MOVE, "steps": 2, "direction": 1, "relative": PARALLEL}  # and limit
FURTHEST_BACK = 3
MOST_TERMS = 8
UNKNOWN = 0  # the code of a term that looks back past a rest or the start of the piece


@dataclass(frozen=True)
class Term:
    """A cue has no voices. `back` counts slices before the present one."""

    voices: str
    maps: tuple[str, ...] = ()
    back: int = 0

    @property
    def id(self) -> str:
        back = f"back{self.back}" if self.back else ""
        return ".".join(filter(None, [self.voices, *self.maps, back]))

    @cached_property
    def cue(self) -> str | None:
        return None if self.voices else self.maps[0]

    @cached_property
    def motion(self) -> str | None:
        return self.maps[0] if self.maps and self.maps[0] in MOTIONS else None

    @property
    def feature(self) -> Feature:
        return Feature(self.voices, self.maps)

    @cached_property
    def reach(self) -> int:
        """How many earlier slices it needs."""
        return self.back + bool(self.motion)

    def earlier(self, back: int) -> "Term":
        return replace(self, back=back)

    def values(self, collection: Collection) -> Values:
        """[value, slice]. Where a slice has less history than `reach`, they mean nothing."""
        values: Values
        if self.cue:
            values = getattr(collection, "minor" if self.cue == "mode" else self.cue)[None]
        elif self.motion:
            lines = collection.pitch.T[columns(self.voices, collection.voices)]
            values = np.stack(moves(self.motion, list(lines - np.roll(lines, 1, axis=1))))
        else:
            values = self.feature.of(collection.pitch, collection.voices)
        return np.roll(values, self.back, axis=1)

    def codes(self, collection: Collection) -> Ints:
        """Each slice's packed value, or UNKNOWN."""
        return np.where(collection.history >= self.reach, pack(self.values(collection)), UNKNOWN)


def moves(motion: str, semitones: list[Ints]) -> list[Ints]:
    """Abstract each voice's rise in semitones. "relative" gives one value for two voices."""
    if motion == "relative":
        a, b = semitones
        moving = np.where(a * b < 0, CONTRARY, SIMILAR + (a == b))
        return [np.where(a * b == 0, (a != b) * OBLIQUE, moving)]
    if motion == "steps":  # 0 holds, 1 is a step of a semitone or two, and 2 is a leap
        return [np.sign(rise) * (1 + (np.abs(rise) > 2)) for rise in semitones]
    return [np.clip(rise, -MOTIONS[motion], MOTIONS[motion]) for rise in semitones]


@dataclass(frozen=True)
class Pattern:
    target: tuple[Term, ...]
    given: tuple[Term, ...] = ()

    @property
    def id(self) -> str:
        sides = ("~".join(term.id for term in side) for side in (self.target, self.given) if side)
        return "_given_".join(sides)

    @property
    def terms(self) -> tuple[Term, ...]:
        return self.target + self.given

    @cached_property
    def voices(self) -> str:
        """The voices whose notes are counted."""
        return "".join(v for v in "SATB" if any(v in term.voices for term in self.target))

    @property
    def n(self) -> int:
        """How many slices in a row it looks at."""
        return 1 + max(term.reach for term in self.terms)

    @property
    def is_partition(self) -> bool:
        """Whether it divides single chords, and so has a place in the lattice."""
        return self.n == 1 and not self.given and not any(term.cue for term in self.target)


def granted(collection: Collection, n: int) -> list[Pattern]:
    """What a reduction makes true of any music. The student knows it, and is never taught it."""
    windows = [window for window in collection.space.windows if len(window) > 1]
    windows = windows[-1:] if n == 1 else [window for window in windows if len(window) == 2]
    return [Pattern((Term(window, ("order",)),)) for window in windows if collection.picked]


def parse(id: str) -> Pattern:
    """The pattern with this id. Raises ValueError, saying what is wrong with it."""
    sides = id.split("_given_")
    if len(sides) > 2 or id.count("~") + len(sides) > MOST_TERMS:
        raise ValueError(f"a rule's id has at most {MOST_TERMS} terms and one '_given_'")
    pattern = Pattern(*(tuple(map(_term, side.split("~"))) for side in sides))
    if len(set(pattern.terms)) < len(pattern.terms):
        raise ValueError(f"{id!r} names the same term twice")
    if any(term.back for term in pattern.target):
        raise ValueError(f"{id!r} must put earlier chords after '_given_'")
    return pattern


def _term(text: str) -> Term:
    if text in CUES:
        return Term("", (text,))
    voices, *maps = text.split(".")
    back = int(maps.pop()[-1]) if maps and re.fullmatch(r"back[1-9]", maps[-1]) else 0
    term, shown = Term(voices, tuple(maps), back), repr(text[:60])
    if voices not in Space().windows:
        raise ValueError(f"{shown} must start with voices from SATB, in that order")
    if term.reach > FURTHEST_BACK:
        raise ValueError(f"{shown} looks more than {FURTHEST_BACK} chords back")
    moving = len(maps) == 1 and (term.motion != "relative" or len(voices) == 2)
    if not (moving if term.motion else term.feature.valid):
        raise ValueError(f"{shown} is not a feature of {voices}")
    return term
