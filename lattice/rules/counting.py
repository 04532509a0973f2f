"""Count a pattern in a collection.

A cell is one combination of the target's values, and a context one of the given terms'. Each has a
URL-safe key: a term's numbers joined by ".", and terms by "~".
"""

from dataclasses import dataclass

import numpy as np

from lattice.maps import unpack
from lattice.memory import remembered
from lattice.partition import entropy, number, number_codes
from lattice.rules.collection import Collection
from lattice.rules.patterns import Pattern, Term
from music.time import Ints

Value = tuple[tuple[int, ...], ...]  # the numbers of each term


def key_of(value: Value) -> str:
    return "~".join(".".join(map(str, numbers)) for numbers in value)


def key_at(codes: Ints, at: int) -> str:
    """The key of one column of [term, cell] packed values."""
    return key_of(tuple(map(unpack, codes[:, at].tolist())))


@dataclass(frozen=True, eq=False)
class Side:
    """The cells, or the contexts, that occur."""

    index: Ints  # which one each counted slice has
    codes: Ints  # [term, cell]

    @classmethod
    def of(cls, terms: tuple[Term, ...], collection: Collection, rows: Ints) -> "Side":
        codes = np.array([term.codes(collection)[rows] for term in terms], dtype=np.int64)
        codes = codes.reshape(len(terms), len(rows))
        index = number_codes(codes)
        example = np.zeros(index.max(initial=-1) + 1, dtype=np.int64)
        example[index] = np.arange(len(rows))
        return cls(index, codes[:, example])

    def __len__(self) -> int:
        return int(self.codes.shape[1])

    @property
    def counts(self) -> Ints:
        return np.bincount(self.index, minlength=len(self))

    def value(self, at: int) -> Value:
        return tuple(unpack(code) for code in self.codes[:, at].tolist())

    def keys(self) -> list[str]:
        return [key_of(self.value(at)) for at in range(len(self))]

    def having(self, key: str) -> Ints:
        """The positions in `index` of the slices with this key: none, if it never occurs."""
        keys = self.keys()
        return np.flatnonzero(self.index == (keys.index(key) if key in keys else -1))


@dataclass(frozen=True, eq=False)
class Counts:
    rows: Ints  # the slices with enough history to be counted
    cells: Side
    contexts: Side

    @staticmethod
    @remembered
    def of(collection: Collection, pattern: Pattern) -> "Counts":
        rows = np.flatnonzero(collection.history >= pattern.n - 1)
        sides = (Side.of(terms, collection, rows) for terms in (pattern.target, pattern.given))
        return Counts(rows, *sides)

    @property
    def pairs(self) -> Ints:
        """A number for each slice's context and cell together, in order of context."""
        return number(np.stack([self.cells.index, self.contexts.index]))

    @property
    def entropy(self) -> float:
        """Of the cell, given the context."""
        return max(entropy(np.bincount(self.pairs)) - entropy(self.contexts.counts), 0.0)

    def histogram(self, context: str | None = None) -> Ints:
        """Each cell's count in one context, or in all together."""
        chosen = self.cells.index[self.contexts.having(context) if context else slice(None)]
        return np.bincount(chosen, minlength=len(self.cells))
