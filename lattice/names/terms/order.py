"""Which voice is above which."""

from collections.abc import Sequence
from itertools import combinations, groupby

from lattice.names.tally import Tally
from lattice.names.terms.base import Namer, Numbers, Trait
from lattice.names.words import listing, percent, roughly, sentences


class Order(Namer):
    family = "order"
    verbs = ("lies", "lie")

    @property
    def topic(self) -> str:
        return "order"

    @property
    def place(self) -> str:
        return f" of {self.who}"

    @property
    def looks_at(self) -> str:
        return f"which of {self.who} is above which, however far"

    def text(self, value: Numbers) -> str:
        odd = [
            f"{a} meets {b}" if sign == 0 else f"{b} above {a}" for a, b, sign in self._odd(value)
        ]
        return ", ".join(odd) or "usual order"

    def words(self, value: Numbers) -> str:
        line = " line" * (self.cast.voice == "line")
        odd = [
            f"the {b}{line} {'in unison with' if sign == 0 else 'above'} the {a}{line}"
            for a, b, sign in self._odd(value)
        ]
        return listing(odd) if odd else "the usual order"

    def clause(self, words: str) -> str:
        return f"the chord has {words}" + self.within * (words == "the usual order")

    change = clause

    @property
    def trait(self) -> Trait:
        return Trait(f"{self.who} are crossed", lambda value: min(value) < 0)

    def gist(self, tally: Tally[Numbers]) -> str:
        return f"{self.who} stay uncrossed {roughly(1 - tally.share(self.trait.test))}"

    def summary(self, tally: Tally[Numbers]) -> str:
        crossed = tally.where(self.trait.test)
        unisons = tally.share(lambda value: 0 in value)
        meet = f"meet in unison in {percent(unisons)} of chords" if unisons else ""
        if not crossed:
            return sentences(f"{self.who} never cross{f', but {meet}' if meet else ' or meet'}")
        return sentences(
            f"{self.who} keep their order, without crossing, in "
            f"{percent(1 - crossed.total / tally.total)} of chords",
            f"they {meet or 'never meet in unison'}"
            if len(self.voices) == 2
            else f"the commonest crossing puts {self.with_share(tally, crossed.commonest)}",
        )

    def _odd(self, value: Numbers) -> list[tuple[str, str, int]]:
        pairs = combinations(map(self.cast.short, self.voices), 2)
        return [(a, b, sign) for (a, b), sign in zip(pairs, value, strict=True) if sign < 1]


def ranking(signs: Numbers, names: Sequence[str]) -> str:
    """Such as "alto > soprano = tenor", from the sign of each pair's difference."""
    wins = dict.fromkeys(names, 0)
    for (a, b), sign in zip(combinations(names, 2), signs, strict=True):
        wins[a] += sign
        wins[b] -= sign
    ranks = groupby(sorted(names, key=lambda name: -wins[name]), wins.__getitem__)
    return " > ".join(" = ".join(equals) for _, equals in ranks)
