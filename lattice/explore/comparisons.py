"""Two collections, compared by the rules on which they differ most."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lattice.explore.evidence import Scored, telling
from lattice.explore.histograms import layout
from lattice.explore.pooling import Pool, Pooled
from lattice.memory import remembered
from lattice.names import Label
from lattice.names.contrasts import WEIGHT, bounds
from lattice.names.words import listing, percent, sentences
from lattice.rules import Collection, TooLittleError
from lattice.rules.counting import Value, key_of
from music.time import Ints

MOST_DIFFERENCES = 12
MOST_BARS = 12
FEWEST_SLICES = 50
WIDE_GAP = 0.1
UNNAMED = "the first collection", "the second collection"

Names = tuple[str, str]
Sides = tuple[NDArray[np.bool_], NDArray[np.bool_]]  # some counted slices of each collection


@dataclass(frozen=True)
class Pair:
    label: Label
    shares: tuple[float, float]
    counts: tuple[int, int]
    notable: bool  # the sentence is about it


@dataclass(frozen=True)
class Difference:
    id: str
    title: str
    looks_at: str
    sentence: str
    bits: float  # how well one chord tells the two apart by this rule: from 0 to 1
    context: Label | None
    totals: tuple[int, int]
    bars: tuple[Pair, ...]
    ordered: bool


@dataclass(frozen=True)
class Comparison:
    names: Names
    voices: str  # that both have, and to which the thicker was thinned
    note: str
    differences: tuple[Difference, ...]


@remembered
def compare(first: Collection, second: Collection, *, count: int = 6) -> Comparison:
    """Only differences that hold from piece to piece are given, so there may be fewer, or none."""
    if not 0 < count <= MOST_DIFFERENCES:
        raise ValueError(f"a comparison has 1 to {MOST_DIFFERENCES} rules, not {count}")
    named = first.name and second.name and first.name != second.name
    plain = (first.name, second.name) if named else UNNAMED
    names = (f"“{first.name}”", f"“{second.name}”") if named else UNNAMED
    for name, collection in zip(names, (first, second), strict=True):
        if len(collection) < FEWEST_SLICES:
            raise TooLittleError(
                f"there is too little music to compare in {name}: {len(collection)} chords, where "
                f"at least {FEWEST_SLICES} are needed. Add more pieces."
            )
    pool = Pool.of(first, second)
    differences = tuple(_difference(pool, rule, names) for rule in telling(pool, count))
    lines = listing(map(pool.cast.short, pool.cast.voices)) + " lines"
    lines = "top line" if len(pool.cast.voices) == 1 else lines
    note = sentences(
        f"the two are compared on the {lines} alone, since one has fewer voices"
        * (first.voices != second.voices),
        "rules that only the reduction to lines would make differ are left out" * pool.cast.reduced,
        "no rule differs between them by more than it does from piece to piece" * (not differences),
    )
    return Comparison(plain, pool.cast.voices, note, differences)


def _difference(pool: Pool, rule: Scored, names: Names) -> Difference:
    reading = Pooled(pool, rule.pattern)
    at, cell = _widest(reading)
    context, here = reading.contexts[at], reading.within(at) & reading.moved
    sides = here & ~reading.in_second, here & reading.in_second
    counts = np.array([reading.histogram(side) for side in sides])
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    cells, ordered = layout(reading, shares.sum(axis=0), MOST_BARS, [reading.cells[cell]])

    # Held notes are left out, since they tell more of the other voices' rhythm than of this rule.
    cells = [value for value in cells if not reading.is_motion or any(value[0])]

    def pair(value: Value) -> Pair:
        label, i = reading.label(value, context), reading.cells.index.get(key_of(value))
        if i is None:
            return Pair(label, (0.0, 0.0), (0, 0), False)
        return Pair(label, tuple(shares[:, i].tolist()), tuple(counts[:, i].tolist()), i == cell)

    when = f"{reading.condition(context)}, " if context else ""
    event = when + reading.sequel(context, reading.cells[cell])
    narrow = _told(reading, event, reading.counts.cells.index == cell, sides, names)
    return Difference(
        reading.id,
        reading.title,
        reading.looks_at,
        f"{sentences(_broadly(reading, sides, names), narrow)} {reading.caveat}".strip(),
        rule.bits,
        reading.context_label(context) if context else None,
        tuple(counts.sum(axis=1).tolist()),
        tuple(map(pair, cells)),
        ordered,
    )


def _widest(reading: Pooled) -> tuple[int, int]:
    """The context and cell whose share differs most surely."""
    counts, moved = reading.counts, reading.moved
    side, context = reading.in_second[moved], counts.contexts.index[moved]
    _, first, pair = np.unique(counts.pairs[moved], return_index=True, return_inverse=True)
    hits, tries = _by_side(pair, side), _by_side(context, side)[:, context[first]]
    low, high = bounds(hits, tries, 2)
    gap = low.max(axis=0) - high.min(axis=0)
    score = np.where(gap > 0, gap * tries.min(axis=0) ** WEIGHT, gap)
    best = first[np.where(tries.all(axis=0), score, -np.inf).argmax()]
    return int(context[best]), int(counts.cells.index[moved][best])


def _by_side(index: Ints, side: NDArray[np.bool_]) -> Ints:
    return np.array([np.bincount(index[own], minlength=index.max() + 1) for own in (~side, side)])


def _broadly(reading: Pooled, sides: Sides, names: Names) -> str:
    """A difference in register, or in a whole class of cells: in words, as no one bar shows it."""
    target = reading.targets[0]
    if reading.givens:
        return ""
    if target.alone and not target.term.maps:
        line = reading.collection.pitch[:, reading.cast.voices.index(target.voices)]
        middles = [int(np.quantile(line[side], 0.5, method="lower")) for side in sides]
        high = int(middles[1] > middles[0])
        lower, upper = map(reading.cast.pitch, sorted(middles))
        return (
            f"{target.who} lies higher in {names[high]}: it centres on {upper} rather than {lower}"
        ) * (abs(middles[0] - middles[1]) > 1)
    if target.trait is None:
        return ""
    has = reading.having(target.trait.test)
    gap = float(has[sides[1]].mean() - has[sides[0]].mean())
    more = "far more" if abs(gap) >= 3 * WIDE_GAP else "more"
    return f"{target.trait.clause} {more} often in {names[gap > 0]}" * (abs(gap) >= WIDE_GAP)


def _told(reading: Pooled, event: str, has: NDArray[np.bool_], sides: Sides, names: Names) -> str:
    """How often something happens in each, the one where it is commoner first."""
    cases = [(int(has[side].sum()), max(int(side.sum()), 1)) for side in sides]
    more = int(cases[1][0] / cases[1][1] > cases[0][0] / cases[0][1])
    hits, tries = cases[1 - more]
    against = f"against {percent(hits / tries)}" if hits else "but never"
    often = reading.often(*cases[more], moves=True)
    return f"{event} {often} in {names[more]}, {against} in {names[1 - more]}"
