"""A topic of the syllabus, and the cases that put it to the test."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np

from lattice.curriculum.chance import Chance
from lattice.curriculum.score import SATB, Bools, Score, Tones, View
from lattice.curriculum.sources import Source
from lattice.memory import remembered
from lattice.rules import Collection
from music.time import Ints

Truth = Bools | np.bool_ | bool


@dataclass(frozen=True)
class Topic:
    """`among`, `given`, `event` and `against` are its population, condition, event and null."""

    number: int
    lecture: int
    name: str
    group: str
    in_paper: bool  # whether the paper's authors judged it recovered
    claim: str
    among: str
    given: str
    event: str
    against: str
    more: bool  # whether the condition should make the event commoner, or else rarer
    source: Source
    rule: str | None  # the pattern that shows it best
    caveat: str

    @property
    def definition(self) -> str:
        return (
            f"Among {self.among}, take {self.given}, and count how often {self.event}. "
            f"That should happen {'more' if self.more else 'less'} often than for {self.against}."
        )


@dataclass(frozen=True)
class Cases:
    """What a definition finds at some places, which are listed in order of time.

    Where `voices` names several voices or pairs, the arrays may have a row for each.
    """

    at: Sequence[View]
    event: Truth
    given: Truth = True
    among: Truth = True
    voices: Sequence[str] = (SATB,)


@dataclass(frozen=True)
class Sample:
    """The population, flat. Under a null of chance, the cases without the condition are its own."""

    given: Bools
    event: Bools
    voices: Ints  # a bit for each voice
    first: Ints  # [place, case]: the slices that a case is made of
    last: Ints

    @classmethod
    def of(cls, cases: Cases) -> "Sample":
        lead = cases.at[0]
        named = np.array([[voice_bits(window)] for window in cases.voices])
        voices = 1 << lead.voice[None] if isinstance(lead, Tones) else named
        *columns, among = np.broadcast_arrays(cases.given, cases.event, voices, cases.among)
        place = np.nonzero(among)[1]
        given, event, voices = (column[among] for column in columns)
        first = np.stack([view.rows[place] for view in cases.at])
        return cls(given, event, voices, first, np.stack([view.until[place] for view in cases.at]))

    def against(self, chance: "Sample") -> "Sample":
        return Sample(
            np.concatenate([self.given, ~chance.given]),
            np.concatenate([self.event, chance.event]),
            np.concatenate([self.voices, chance.voices]),
            np.hstack([self.first, chance.first]),
            np.hstack([self.last, chance.last]),
        )

    @property
    def hits(self) -> Bools:
        return self.given & self.event


def voice_bits(window: str) -> int:
    return sum(1 << SATB.index(voice) for voice in window)


@remembered
def score_of(music: Collection, chance: Chance | None) -> Score:
    return Score(chance.of(music) if chance else music)


Finder = Callable[[Score], Cases]


@dataclass(frozen=True)
class Definition:
    topic: Topic
    find: Finder
    chance: Chance | None
    counted: str  # a clause that says what is counted, with {} for "3 of 40"
    otherwise: str  # what the expected share is of

    def sample(self, music: Collection) -> Sample:
        real = Sample.of(self.find(score_of(music, None)))
        if self.chance is None:
            return real
        return real.against(Sample.of(self.find(score_of(music, self.chance))))


@dataclass
class Group:
    """Topics that are taught together. Calling it gives a decorator that defines one."""

    name: str
    definitions: list[Definition] = field(default_factory=list)

    def __call__(
        self,
        number: int,
        name: str,
        *,
        lecture: int,
        claim: str,
        among: str,
        given: str = "those that Bach wrote",
        event: str,
        against: str | Chance = "the others",
        counted: str,
        otherwise: str = "",
        more: bool = True,
        rule: str | None = None,
        in_paper: bool = True,
        source: Source = "chorales",
        caveat: str = "",
    ) -> Callable[[Finder], Finder]:
        null, chance = (against, None) if isinstance(against, str) else (against.words, against)
        words = claim, among, given, event, null
        topic = Topic(
            number, lecture, name, self.name, in_paper, *words, more, source, rule, caveat
        )

        def define(find: Finder) -> Finder:
            self.definitions.append(
                Definition(topic, find, chance, counted, otherwise or f"for {null}")
            )
            return find

        return define
