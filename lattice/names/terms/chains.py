"""Any other chain of maps, told step by step."""

from collections.abc import Callable, Collection, Sequence
from itertools import pairwise

from lattice.names import intervals
from lattice.names.cast import Cast
from lattice.names.terms.base import Namer, Numbers, filled
from lattice.names.terms.order import ranking
from lattice.names.words import listing, signed
from lattice.rules import Term

PLACES = ("1st", "2nd", "3rd", "4th")
STEPS = {
    "mod12": "ignore octaves",
    "sort": "sort from low to high",
    "diff": "take each less the next",
    "order": "keep only which is greater",
}
# What a map makes of what it is given. Any other difference is a plain number of semitones.
BECOMES = {
    ("pitches", "mod12"): "note names",
    ("pitches", "diff"): "intervals",
    ("intervals", "mod12"): "simple intervals",
}


class Chain(Namer):
    """Follows what the numbers are after each map, so that it can still name them."""

    def __init__(self, term: Term, cast: Cast) -> None:
        super().__init__(term, cast)
        self.things = self.phrase = "pitches"
        self.items = [cast.short(voice) for voice in term.voices]
        self.rising = False  # sorted values run upwards, so their differences are below zero
        for name in term.maps:
            self._follow(name)

    def _follow(self, name: str) -> None:
        if name == "sort":
            self.phrase, self.items = f"sorted {self.phrase}", list(PLACES[: len(self.items)])
            self.rising |= self.things == "pitches"
        elif name == "order":
            self.phrase, self.things = f"order of {self.phrase}", "order"
        else:
            known = BECOMES.get((self.things, name))
            how = "octave-free" if name == "mod12" else "differences of"
            self.phrase = known if known and self.phrase == self.things else f"{how} {self.phrase}"
            self.things = known or (self.things if name == "mod12" else "numbers")
            if name == "diff":
                self.items = [f"{a}–{b}" for a, b in pairwise(self.items)]

    @property
    def topic(self) -> str:
        return self.phrase

    @property
    def looks_at(self) -> str:
        steps = ", then ".join(STEPS[name] for name in self.term.maps)
        return f"what is left of the pitches of {self.who} if you {steps}"

    def text(self, value: Numbers) -> str:
        if self.things == "order":
            return ranking(value, self.items)
        return ", ".join(map(self._names()[0], value))

    def words(self, value: Numbers) -> str:
        if self.things == "order":
            return f"the order {self.text(value)}"
        return listing(map(self._names()[1], value)) + " semitones" * (self.things == "numbers")

    def clause(self, words: str) -> str:
        return f"{self.who} give {words}"

    def scale(self, values: Collection[Numbers]) -> Sequence[Numbers] | None:
        return filled(values) if len(self.items) == 1 else None

    def _names(self) -> tuple[Callable[[int], str], Callable[[int], str]]:
        way = -1 if self.rising else 1
        if self.things == "intervals":
            return lambda n: intervals.short(way * n), lambda n: intervals.spoken(way * n)
        if self.things == "simple intervals":
            short, spoken = intervals.short_simple, intervals.spoken_simple
            return lambda n: short(way * n), lambda n: spoken(way * n)
        name = {"pitches": self.cast.pitch, "note names": self.cast.note}.get(self.things, signed)
        return name, name
