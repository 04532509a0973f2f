"""The beat, fermatas and the mode."""

from collections.abc import Collection, Sequence

from lattice.names.tally import Tally
from lattice.names.terms.base import Namer, Numbers
from lattice.names.words import listing, percent, sentences

# For each value: its label, and how a sentence says it.
VALUES = {
    "beat": (
        ("off the beat", "off the beat"),
        ("beat 2 or later", "on a beat other than the first"),
        ("downbeat", "on a downbeat"),
    ),
    "fermata": (("no fermata", "away from fermatas"), ("fermata", "at a fermata")),
    "mode": (("major", "in major keys"), ("minor", "in minor keys")),
}
MEANINGS = {
    "beat": "where in the bar it falls",
    "fermata": "whether it has a fermata",
    "mode": "whether the piece is in major or minor",
}


class Cue(Namer):
    family = "cue"

    @property
    def topic(self) -> str:
        return self.term.maps[0]

    @property
    def place(self) -> str:
        return ""

    @property
    def looks_at(self) -> str:
        return MEANINGS[self.topic]

    def text(self, value: Numbers) -> str:
        return VALUES[self.topic][value[0]][0]

    def words(self, value: Numbers) -> str:
        return VALUES[self.topic][value[0]][1]

    def otherwise(self, value: Numbers) -> str:
        """Every other value at once."""
        if self.topic == "beat":
            return "elsewhere" if value[0] else "on the beat"
        return self.words((1 - value[0],))

    def clause(self, words: str) -> str:
        return f"the {self.cast.unit} comes {words}"

    def scale(self, values: Collection[Numbers]) -> Sequence[Numbers] | None:
        return [(value,) for value in range(len(VALUES[self.topic]))]

    def summary(self, tally: Tally[Numbers]) -> str:
        first, *others = tally.top()
        come = f"{percent(tally[first])} of {self.cast.unit}s come {self.words(first)}"
        return sentences(listing([come, *(f"{percent(tally[v])} {self.words(v)}" for v in others)]))
