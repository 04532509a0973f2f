"""What every kind of term can say about itself and its values."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Sequence
from typing import ClassVar, Literal, NamedTuple

from lattice.names.cast import Cast
from lattice.names.tally import Tally
from lattice.names.words import listing, percent, roughly, sentences, spelled
from lattice.rules import Term
from music.pitch import Mode

Numbers = tuple[int, ...]  # a term's value; where there is one for each voice, from the top down
Family = Literal["pitch", "interval", "order", "chord", "motion", "cue", "other"]

FEWEST = 20  # chords of one kind, to say what is usual among them


class Trait(NamedTuple):
    """The class of values that a theorist would ask about first, such as the consonances."""

    clause: str
    test: Callable[[Numbers], bool]


class Namer(ABC):
    family: ClassVar[Family] = "other"
    in_key: ClassVar[bool] = False  # whether its values are named as in C major or A minor
    verbs: ClassVar[tuple[str, str]] = ("has", "have")  # for one voice, and for several

    def __init__(self, term: Term, cast: Cast) -> None:
        self.term, self.cast = term, cast
        self.voices = term.voices
        self.alone = len(term.voices) == 1
        self.who = cast.who(term.voices) if term.voices else ""
        self.solo = len(cast.voices) == 1
        self.within = "" if term.voices == cast.voices else f" in {self.who}"

    @property
    @abstractmethod
    def topic(self) -> str:
        """One value in general, without its voices: "interval"."""

    @property
    def place(self) -> str:
        """Its voices, to follow the topic or a value: " between the outer voices"."""
        return self.within

    @property
    def title(self) -> str:
        return f"{self.topic}{self.place}"

    @property
    @abstractmethod
    def looks_at(self) -> str:
        """What is measured, in full."""

    @abstractmethod
    def text(self, value: Numbers) -> str:
        """A few characters for an axis."""

    @abstractmethod
    def words(self, value: Numbers) -> str:
        """A phrase for a sentence: "a major tenth"."""

    def role(self, value: Numbers, mode: Mode) -> str:
        """What the value is in a key, if it is anything: a scale degree or a Roman numeral."""
        return ""

    def detail(self, value: Numbers) -> str:
        return self.words(value)

    def clause(self, words: str) -> str:
        """The value as an event: "the outer voices form a major tenth"."""
        return f"{self.who} {self.verbs[not self.alone]} {words}"

    def change(self, words: str) -> str:
        """Likewise, where the value has just changed."""
        return f"{self.who} {'goes' if self.alone else 'go'} to {words}"

    @property
    def trait(self) -> Trait | None:
        return None

    def scale(self, values: Collection[Numbers]) -> Sequence[Numbers] | None:
        """The values in their musical order, with any gaps filled; None if they have no order."""
        return None

    def habit(self, tally: Tally[Numbers]) -> str:
        """How often its trait holds, as a clause without a figure."""
        return f"{trait.clause} {roughly(tally.share(trait.test))}" if (trait := self.trait) else ""

    def gist(self, tally: Tally[Numbers]) -> str:
        """What a histogram of this term adds up to, as a clause without a figure."""
        return self.habit(tally)

    def summary(self, tally: Tally[Numbers]) -> str:
        """What a histogram of this term says."""
        return sentences(self.favourites(tally))

    def favourites(self, tally: Tally[Numbers]) -> str:
        best = tally.commonest
        clause, unit = self.clause(self.words(best)), self.cast.unit
        if len(tally) == 1:
            return f"{clause} in every {unit}"
        half = len(tally.covering(0.5))
        if half == 1 or len(tally) <= 12:
            second = self.with_share(tally, tally.top(2)[1])
            return f"{clause} in {percent(tally[best])} of {unit}s; next comes {second}"
        return (
            f"most often {clause} ({percent(tally[best])} of {unit}s); {spelled(half)} of the "
            f"{spelled(len(tally))} kinds that occur make up half of the music or more"
        )

    def with_share(self, tally: Tally[Numbers], *values: Numbers, last: str = "or") -> str:
        return listing((f"{self.words(value)} ({percent(tally[value])})" for value in values), last)


def filled(values: Collection[Numbers]) -> list[Numbers]:
    """Every whole number from the least of some single numbers to the greatest."""
    return [(number,) for number in range(min(values)[0], max(values)[0] + 1)] if values else []
