"""A pattern's counts in a collection, with words for its cells and contexts."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, pairwise

import numpy as np
from numpy.typing import NDArray

from lattice.names import notation
from lattice.names.cast import MODES, Cast
from lattice.names.tally import Tally
from lattice.names.terms import Cue, Motion, Namer, Numbers
from lattice.names.titles import Naming
from lattice.names.words import capital, counted, listing, percent
from lattice.rules import Collection, Counts, Pattern, Term
from lattice.rules.counting import Side, Value, key_of
from music.pitch import Mode
from music.time import Ints

FEW = 30  # a percentage of fewer cases would seem surer than it is


@dataclass(frozen=True)
class Label:
    key: str
    text: str  # short enough for an axis
    detail: str  # in full, with its scale degree or Roman numeral
    raw: str  # the numbers, as the paper shows them
    parts: tuple[str, ...]  # the text of each term; of a context, in order of time with cues last


class Values:
    """The values that occur on one side of a pattern, by index and by key."""

    def __init__(self, side: Side) -> None:
        self.side = side

    def __getitem__(self, at: int) -> Value:
        return self.side.value(at)

    @cached_property
    def index(self) -> dict[str, int]:
        return {key: at for at, key in enumerate(self.side.keys())}


class Reading(Naming):
    def __init__(self, collection: Collection, pattern: Pattern, cast: Cast | None = None) -> None:
        super().__init__(pattern, cast or Cast.of(collection))
        self.collection = collection
        self.counts = self._count()
        self.cells, self.contexts = Values(self.counts.cells), Values(self.counts.contexts)

    def _count(self) -> Counts:
        return Counts.of(self.collection, self.pattern)

    def given(self, *terms: Term) -> "Reading":
        """The same target, given other terms."""
        return Reading(self.collection, Pattern(self.pattern.target, terms), self.cast)

    def context_at(self, key: str) -> int:
        if not self.givens or key not in self.contexts.index:
            raise ValueError(f"this music has no context {key[:60]!r} under this rule")
        return self.contexts.index[key]

    def within(self, context: int | None) -> NDArray[np.bool_]:
        """Which counted slices have a context. None stands for any."""
        index = self.counts.contexts.index
        return np.ones(len(index), dtype=bool) if context is None else index == context

    def histogram(self, chosen: NDArray[np.bool_]) -> Ints:
        return np.bincount(self.counts.cells.index[chosen], minlength=len(self.counts.cells))

    def tally(self, chosen: NDArray[np.bool_]) -> Tally[Numbers]:
        """The first target's values at some counted slices."""
        counts = self.histogram(chosen).tolist()
        return Tally((self.cells[at][0], count) for at, count in enumerate(counts) if count)

    def count(self, context: Value, cell: Value) -> int:
        at = self.cells.index.get(key_of(cell), -1)
        within = self.within(self.contexts.index.get(key_of(context), -1))
        return int((self.counts.cells.index[within] == at).sum())

    @cached_property
    def moved(self) -> NDArray[np.bool_]:
        """The slices where something happens. Held notes would drown what a sequence rule says."""
        cells, contexts = self.counts.cells, self.counts.contexts
        if self.follows_itself:
            last = contexts.codes[self.pattern.given.index(self.pattern.target[0].earlier(1))]
            return np.asarray(cells.codes[0][cells.index] != last[contexts.index])
        if self.is_motion:
            return self.having(any)
        return self.within(None)

    def having(self, test: Callable[[Numbers], bool]) -> NDArray[np.bool_]:
        """The counted slices at which the first target's value passes a test."""
        cells = self.counts.cells
        return np.array([test(self.cells[at][0]) for at in range(len(cells))], bool)[cells.index]

    def usual_mode(self, chosen: NDArray[np.bool_]) -> Mode:
        minor = self.collection.minor[self.counts.rows[chosen]]
        return MODES[2 * int(minor.sum()) > len(minor)]

    def scale(self, values: list[Value]) -> list[Value] | None:
        """Some cells and those between them, if cells have a musical order."""
        first, *others = self.targets
        scale = None if others else first.scale([value[0] for value in values])
        return None if scale is None else [(numbers,) for numbers in scale]

    def label(self, cell: Value, context: Value = ()) -> Label:
        return self._label(list(zip(self.targets, cell, strict=True)), cell, context)

    def context_label(self, context: Value) -> Label:
        return self._label(self._in_time(context), context, context)

    def noun(self, cell: Value) -> str:
        return listing(
            namer.words(numbers) for namer, numbers in zip(self.targets, cell, strict=True)
        )

    def event(self, cell: Value, changed: bool = False, gloss: str = "") -> str:
        """A cell as a clause. With `changed`, one that says it differs from the chord before."""
        return listing(
            namer.event(numbers)
            if isinstance(namer, Motion)
            else (namer.change if changed else namer.clause)(namer.words(numbers) + gloss)
            for namer, numbers in zip(self.targets, cell, strict=True)
        )

    def condition(self, context: Value, gloss: str = "", cues: bool = True) -> str:
        """A context as a phrase, such as "on a downbeat, after C major then G7"."""
        given = self._in_time(context)
        past = [
            (back, listing(self.mention(*term) for term in terms))
            for back, terms in groupby(given, lambda term: term[0].term.back)
            if back
        ]
        now = [term for term in given if not term[0].term.back and term[0].voices]
        phrases = [n.words(numbers) for n, numbers in given if isinstance(n, Cue) and cues]
        if past and past[0][0] == len(past):
            phrases.append(f"after {' then '.join(words for _, words in past)}{gloss}")
        else:
            phrases += [f"{counted(back, self.cast.unit)} after {words}" for back, words in past]
        if now:
            events = (n.event(v) if isinstance(n, Motion) else n.clause(n.words(v)) for n, v in now)
            phrases.append(f"when {listing(events)}")
        return ", ".join(phrases)

    def often(self, hits: int, tries: int) -> str:
        """How often something happens among the slices in `moved`. A few are counted out."""
        whose = "its " * self.targets[0].alone
        things = "moves" if self.is_motion or (whose and self.follows_itself) else "changes"
        if not self.is_motion and not self.follows_itself:
            return (
                f"in {hits} of {tries} cases"
                if tries < FEW
                else f"{percent(hits / tries)} of the time"
            )
        if tries < FEW or not hits:
            return f"in {hits or 'none'} of {whose}{tries:,} {things[: -1 if tries == 1 else None]}"
        return f"in {percent(hits / tries)} of {whose}{things}"

    def mention(self, namer: Namer, numbers: Numbers) -> str:
        """A given term's value, with its voices unless they are those of the rule."""
        obvious = namer.voices == self.pattern.voices or not namer.within
        if obvious or (isinstance(namer, Motion) and not namer.alone):
            return namer.words(numbers)
        link = "between" if namer.family == "interval" else "in"
        return f"{namer.words(numbers)} {link} {namer.who}"

    def modes(self, context: Value) -> tuple[Mode, ...]:
        """The modes that a context can be in."""
        for namer, numbers in zip(self.givens, context, strict=False):
            if namer.term.cue == "mode":
                return (MODES[numbers[0]],)
        return self.cast.modes

    def _in_time(self, context: Value) -> list[tuple[Namer, Numbers]]:
        given = zip(self.givens, context, strict=True)
        return sorted(given, key=lambda term: (-term[0].term.back, not term[0].voices))

    def _label(self, terms: list[tuple[Namer, Numbers]], value: Value, context: Value) -> Label:
        modes = self.modes(context)
        parts = tuple(namer.text(numbers) for namer, numbers in terms)
        steps = pairwise(namer.term for namer, _ in terms)
        links = [" → " if a.back > b.back and not b.cue else " · " for a, b in steps]
        text = "".join(part + link for part, link in zip(parts, [*links, ""], strict=True))
        detail = "; ".join(_detail(namer, numbers, modes) for namer, numbers in terms)
        return Label(key_of(value), text, capital(detail), notation.of_value(value), parts)


def _detail(namer: Namer, numbers: Numbers, modes: tuple[Mode, ...]) -> str:
    roles = [f"{role} in {mode}" for mode in modes if (role := namer.role(numbers, mode))]
    return namer.detail(numbers) + (f": {', '.join(roles)}" if roles else "")
