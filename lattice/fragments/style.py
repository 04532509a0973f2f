"""A learned rule set, as the style that steers new notes and voicing."""

from dataclasses import dataclass

from lattice.rules import Collection, Rulebook


@dataclass(frozen=True)
class Style:
    digest: str

    @staticmethod
    def of(collection: Collection, *books: Rulebook) -> "Style":
        """The style of the rules that `books` have learned from `collection`."""
        return Style(collection.digest)
