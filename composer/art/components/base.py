"""The interface between the creative layer and the components beneath it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import ClassVar, Literal, NamedTuple

from composer.art.memory import Memory
from composer.art.settings import Settings
from music import Chord, Key

Ending = Literal["open", "closed"]  # like a comma, or like a full stop


@dataclass(frozen=True)
class Slot:
    """The place of one note, and what the plan of the tune asks of it. Times are in ticks."""

    onset: int
    duration: int
    beat: int = 1  # 0 off the beat, 1 on it, 2 at the start of a bar
    accented: bool = False  # by its place or its length, so that it should belong to the chord
    quick: bool = False  # it comes less than a beat after the last note
    opens: bool = False  # it begins a phrase
    chord: Chord | None = None
    height: float = 0.5  # where the phrase's arch passes, from the bottom of the range to the top
    motif: int | None = None  # the pitch that a returning motif has here
    motif_source: str = ""  # in words, such as "bar 1"
    firm: bool = False  # whether the motif is kept to, or only suggested
    quoted: bool = False  # it is the seed's, and so is kept even where it leaves the key
    ending: Ending | None = None  # on a phrase's last note
    goals: tuple[int, ...] = ()  # pitches, one of which must be reached
    notes_to_goal: int = 0
    closing: bool = False  # whether the goal ends the phrase, or is a note of a motif


@dataclass
class Moment:
    slot: Slot
    key: Key
    span: range  # every pitch that the tune may use
    line: Sequence[int]  # every pitch so far
    last: Slot | None  # the place of the latest of them
    allowed: Sequence[int]  # what the limits have left, the longest unheard first

    def nearest(self, pitches: Iterable[int]) -> int:
        """The closest to the last note, short of repeating it."""
        before = self.line[-1] if self.line else self.span[len(self.span) // 2]
        return min(pitches, key=lambda pitch: abs(pitch - before) or 3.5)


class Priority(IntEnum):
    """Which limit gives way where two cannot both be kept: the later one here."""

    QUOTE, KEY, ENDING, COUNTERPOINT, MOTIF, CHORD, LINE, STYLE, VARIETY, POLISH = range(10)


class Limit(NamedTuple):
    priority: Priority
    allows: Callable[[int], bool]
    why: str


class Nomination(NamedTuple):
    pitch: int
    why: str


class Component(ABC):
    """One way of hearing a melody. Subclass it, and pass the class to `compose` as `extra`."""

    name: ClassVar[str]
    about: ClassVar[str] = ""
    memory: Memory | None = None

    def __init__(self, settings: Settings) -> None:
        self.settings = settings

    @abstractmethod
    def nominate(self, moment: Moment) -> Nomination | None:
        """The pitch of `moment.allowed` that fits best, by whatever measure this component has."""

    def limits(self, moment: Moment) -> Iterable[Limit]:
        """What every component should keep to. One that would leave no pitch is passed over."""
        return ()

    def learn(self, pitch: int, moment: Moment) -> None:  # noqa: B027
        """Take in the note that was heard or chosen."""
