"""A rule's histogram, ready to draw."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from lattice.explore.rarity import in_tail
from lattice.names import Description, Label, describe
from lattice.names.captions import caption
from lattice.names.description import finding, read
from lattice.names.findings import Finding
from lattice.names.reading import Reading
from lattice.names.words import capital, listing, percent, sentences
from lattice.partition import entropy
from lattice.rules import Collection, Settings, bend_shares
from lattice.rules.counting import Value, key_of
from music.time import Floats, Ints

ALL = "all"  # in place of a context's key: every context together
MOST_BARS = 24
MOST_CONTEXTS = 40
EDGE = 0.002  # how much may be trimmed from each end of a long row of pitches or intervals


@dataclass(frozen=True)
class Bar:
    label: Label
    count: int
    share: float
    bent: float  # the share under the deviation and seed
    usual: float | None  # the share over all contexts, when one is chosen
    rare: bool  # an exception
    notable: bool  # the rule's sentence is about it


@dataclass(frozen=True)
class Rest:
    """The cells that have no bar of their own."""

    cells: int
    count: int
    share: float
    bent: float


@dataclass(frozen=True)
class Context:
    label: Label
    count: int
    share: float


@dataclass(frozen=True)
class Histogram:
    rule: Description
    heading: str
    sentence: str  # each of its figures is one bar's share
    context: Label | None
    contexts: tuple[Context, ...]  # the commonest first
    more_contexts: int
    total: int
    entropy: float
    ordered: bool  # whether the bars are in a musical order, rather than the tallest first
    bars: tuple[Bar, ...]
    rest: Rest | None
    deviation: float
    seed: int


def histogram(
    collection: Collection,
    id: str,
    context: str | None = None,
    *,
    cell: str | None = None,
    deviation: float = 0,
    seed: int = 0,
    most: int = MOST_BARS,
) -> Histogram:
    """`context` is a context's key, `ALL`, or None for the one that the rule's sentence is about.

    Cells with a musical order are all shown, with the gaps between them. Of others, `most` are.
    The cell whose key is `cell` has a bar however rare it is, if the music has it at all.
    """
    Settings(deviation=deviation, seed=seed)  # refuses values out of range
    if most < 1:
        raise ValueError(f"a histogram needs at least one bar, not {most}")
    reading, rule = read(collection, id), describe(collection, id)
    at = _chosen(reading, context or rule.context)
    given = () if at is None else reading.contexts[at]
    about = finding(collection, id).about
    notable = [cell for where, cell in about if where == given]
    said = caption(reading, at, notable) if len(reading.counts.rows) else None
    cited = [cell for _, cell in said.about] if said else []

    counts, overall = reading.histogram(reading.within(at)), reading.counts.cells.counts
    total = int(counts.sum())
    bent = _bent(reading, counts, deviation, seed)
    rare = in_tail(np.zeros_like(counts), counts) & (counts > 0)
    wanted = [reading.cells[reading.cells.index[cell]]] if cell in reading.cells.index else []
    cells, ordered = layout(reading, counts, most, cited + notable + wanted)

    def bar(cell: Value) -> Bar:
        i = reading.cells.index.get(key_of(cell))
        label, usual = reading.label(cell, given), None if at is None else 0.0
        if i is None:
            return Bar(label, 0, 0.0, 0.0, usual, False, cell in notable)
        usual = None if at is None else float(overall[i] / overall.sum())
        count = int(counts[i])
        return Bar(
            label, count, count / total, float(bent[i]), usual, bool(rare[i]), cell in notable
        )

    bars = tuple(map(bar, cells))
    contexts = _contexts(reading, at, (where for where, _ in about))
    return Histogram(
        rule,
        _heading(reading, given),
        _sentence(reading, said, bars, deviation) if said else rule.sentence,
        None if at is None else reading.context_label(given),
        contexts,
        len(reading.counts.contexts) - len(contexts) if reading.givens else 0,
        total,
        entropy(counts) if total else 0.0,
        ordered,
        bars,
        _rest(counts, bars),
        float(deviation),
        seed,
    )


def layout(
    reading: Reading, weights: Ints | Floats, most: int, notable: list[Value]
) -> tuple[list[Value], bool]:
    """The cells to draw, and whether they are in a musical order."""
    tallest = [int(at) for at in np.argsort(-weights, kind="stable") if weights[at]]
    if reading.scale([]) is None:
        # One last cell takes no more room as a bar than as a note that it was left out.
        cells = [reading.cells[at] for at in tallest[: most + (len(tallest) == most + 1)]]
        return list(dict.fromkeys(cells + notable)), False
    weight = {reading.cells[at]: float(weights[at]) for at in tallest}
    scale = reading.scale([*weight, *notable]) or []
    if len(scale) <= most:
        return scale, True
    running = np.cumsum([weight.get(cell, 0) for cell in scale])
    ends = np.searchsorted(running, [EDGE * running[-1], (1 - EDGE) * running[-1]]).tolist()
    ends += [scale.index(cell) for cell in notable]
    return scale[min(ends) : max(ends) + 1], True


def _sentence(reading: Reading, said: Finding, bars: tuple[Bar, ...], deviation: float) -> str:
    """Bent bars show their bent shares, so the sentence then gives those too."""
    bent = {bar.label.key: percent(bar.bent) for bar in bars}
    shares = [bent[key_of(cell)] for _, cell in said.about]
    become = "this becomes" if len(shares) == 1 else "these become"
    bending = sentences(f"bent by the deviation, {become} {listing(shares)}" * bool(deviation))
    return " ".join(filter(None, [said.sentence, bending, reading.caveat]))


def _chosen(reading: Reading, context: str | None) -> int | None:
    if context == ALL or not reading.givens or not len(reading.counts.rows):
        return None
    if context is None:
        return int(reading.counts.contexts.counts.argmax())
    return reading.context_at(context)


def _bent(reading: Reading, counts: Ints, deviation: float, seed: int) -> Floats:
    shares = counts / max(int(counts.sum()), 1)
    if not deviation:
        return shares
    return bend_shares(shares, reading.counts.cells.codes, reading.id, deviation, seed)


def _rest(counts: Ints, bars: tuple[Bar, ...]) -> Rest | None:
    if not (count := int(counts.sum()) - sum(bar.count for bar in bars)):
        return None
    cells = int(np.count_nonzero(counts)) - sum(bar.count > 0 for bar in bars)
    return Rest(
        cells, count, count / int(counts.sum()), max(1 - sum(bar.bent for bar in bars), 0.0)
    )


def _contexts(
    reading: Reading, chosen: int | None, notable: Iterable[Value]
) -> tuple[Context, ...]:
    if not reading.givens:
        return ()
    counts = reading.counts.contexts.counts
    listed = set(np.argsort(-counts, kind="stable")[:MOST_CONTEXTS].tolist())
    listed |= {reading.context_at(key_of(context)) for context in notable}
    listed |= set() if chosen is None else {chosen}
    return tuple(
        Context(
            reading.context_label(reading.contexts[at]),
            int(counts[at]),
            float(counts[at] / counts.sum()),
        )
        for at in sorted(listed, key=lambda at: (-counts[at], at))
    )


def _heading(reading: Reading, given: Value) -> str:
    topic = " with ".join(target.topic + target.place for target in reading.targets)
    if not reading.givens:
        return reading.title
    topic = f"the {'next ' * reading.follows_itself}{topic}"
    return capital(f"{reading.condition(given)}: {topic}" if given else f"in any context: {topic}")
