"""A sentence, with the cells that it is about."""

from dataclasses import dataclass

from lattice.rules.counting import Value


@dataclass(frozen=True)
class Finding:
    sentence: str
    about: tuple[tuple[Value, Value], ...] = ()  # each context and cell, the main one first

    def __add__(self, other: "Finding | None") -> "Finding":
        if other is None or not other.sentence:
            return self
        return Finding(f"{self.sentence} {other.sentence}", self.about + other.about)
