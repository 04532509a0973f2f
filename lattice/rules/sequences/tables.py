"""A rule as a table of weights, and where a collection falls in it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import prod

import numpy as np
from numpy.typing import NDArray

from lattice.memory import remembered
from lattice.partition import number
from lattice.rules.collection import Collection, collect
from lattice.rules.patterns import UNKNOWN, Pattern
from lattice.rules.sequences.cells import Slices, coder_of, size_of, voice_of
from music.time import Floats, Ints

MOST_NOTES = 120_000  # the student is fitted to no more, spread evenly, so that it is always quick
MOST_ENTRIES = 1_000_000


class TooLargeError(ValueError):
    """A table would have more than MOST_ENTRIES entries."""


class Sample:
    """The slices that a student is fitted to, from one collection or several. None is a repeat."""

    def __init__(self, sources: tuple[Collection, ...]) -> None:
        self.collection = collect(sources) if len(sources) > 1 else sources[0]
        self.music = Slices(self.collection.space, self.collection)
        most = MOST_NOTES // len(self.collection.voices) // len(sources)
        starts = np.cumsum([0, *map(len, sources)])
        picked = [at + _evenly(c.fresh, most) for at, c in zip(starts, sources, strict=False)]
        self.rows = np.concatenate(picked)
        origin = np.repeat(np.arange(len(sources)), [len(rows) for rows in picked])
        self.among = {source: origin == at for at, source in enumerate(sources)}

    @staticmethod
    @remembered
    def of(*sources: Collection) -> "Sample":
        return Sample(sources)


class Layout:
    """Where each note that a voice could have had, at each slice of a sample, falls in a table.

    Slices for which all that is the same form a group, and most of the work is done once a group.
    """

    def __init__(self, pattern: Pattern, sample: Sample) -> None:
        music, rows, voice = sample.music, sample.rows, voice_of(pattern)
        self.pattern, self.space = pattern, music.space
        codes = music.contexts(pattern.given, rows)
        context = number(codes[None])
        self.examples = _one_of_each(context, rows)  # a slice in each context
        self.contexts = _one_of_each(context, codes)
        self.shape = len(self.contexts), prod(size_of(t, self.space) for t in pattern.target)
        if prod(self.shape) > MOST_ENTRIES:
            raise TooLargeError(f"{pattern.id} has too many cells for the student to learn")
        situation = [n for term in pattern.target for n in music.situation(term, rows, voice)]
        self.groups = number(np.stack([*situation, context])).astype(np.int32)
        cells = _options(pattern, music, _one_of_each(self.groups, rows))
        cells += _one_of_each(self.groups, context)[:, None] * self.shape[1]
        self.entries = cells  # [group, note]
        self.written = cells[self.groups, music.lines[voice][rows]]

    @staticmethod
    @remembered
    def of(pattern: Pattern, sample: Sample) -> "Layout":
        return Layout(pattern, sample)

    @cached_property
    def codes(self) -> Ints:
        """[term, cell]"""
        each = [np.append(coder_of(t, self.space).codes, UNKNOWN) for t in self.pattern.target]
        return np.stack([codes.ravel() for codes in np.meshgrid(*each, indexing="ij")])


@dataclass(frozen=True, eq=False)
class Table:
    pattern: Pattern
    contexts: Ints  # those that the sample has, in order
    weights: NDArray[np.float32]  # e^θ by [context, target cell]

    def weigh(self, music: Slices, rows: Ints) -> NDArray[np.float32]:
        """[row, note]. A context that it has not met has no say."""
        context = music.contexts(self.pattern.given, rows)
        at = np.minimum(self.contexts.searchsorted(context), len(self.contexts) - 1)
        weights = self.weights[at[:, None], _options(self.pattern, music, rows)]
        weights[self.contexts[at] != context] = 1
        return weights


def chances(tables: Sequence[Table], music: Slices, voice: str, rows: Ints) -> Floats:
    """[row, note]: one voice's chances in any music, under its tables."""
    weights = np.ones((len(rows), len(music.notes[voice])))
    for table in tables:
        weights *= table.weigh(music, rows)
    return np.asarray(weights / weights.sum(axis=1, keepdims=True))


def as_table(pattern: Pattern) -> Pattern:
    """The same rule with all that is known beforehand given, and the present notes counted."""
    now = tuple(term for term in pattern.terms if term.voices and not term.back)
    if not now:
        raise ValueError(f"{pattern.id} says nothing about the notes to write")
    return Pattern(now, tuple(term for term in pattern.terms if term not in now))


def _options(pattern: Pattern, music: Slices, rows: Ints) -> Ints:
    voice, (first, *others) = voice_of(pattern), pattern.target
    cells = music.options(first, rows, voice)
    for term in others:
        cells = cells * size_of(term, music.space) + music.options(term, rows, voice)
    return cells


def _one_of_each(groups: NDArray[np.integer], values: Ints) -> Ints:
    chosen = np.empty(groups.max() + 1, dtype=np.int64)
    chosen[groups] = values
    return chosen


def _evenly(rows: Ints, most: int) -> Ints:
    # Steps of the golden ratio keep clear of the music's own periods, such as the bar.
    return (
        rows if len(rows) <= most else rows[np.arange(len(rows)) * 0.618034 % 1 < most / len(rows)]
    )
