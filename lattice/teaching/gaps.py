"""How far a pupil's writing is from a style on one rule: KL(pupil ‖ style).

A few phrases differ from any corpus by luck alone, so the gap counts only beyond what as many real
chords would show.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from lattice.explore.histograms import layout
from lattice.explore.pooling import Pool, Pooled
from lattice.memory import remembered
from lattice.names.words import capital, percent, sentences
from lattice.rules import (
    Collection,
    Counts,
    Pattern,
    Settings,
    bend_shares,
)
from lattice.rules.counting import key_of
from lattice.teaching.checks import fingerprints
from lattice.teaching.lesson import Contrast, ContrastBar
from lattice.teaching.repertoire import plain
from music.time import Floats, Ints

DRAWS, LUCK = 200, 0.95  # stretches of real music, and the share of them that show no gap
UNSEEN = 0.5  # the count of a cell that the style never has
MOST_BARS = 8


class Difference(NamedTuple):
    chart: Contrast
    text: str
    context: str  # its key
    to_try: str  # the key of the cell that the pupil most neglects


@dataclass(frozen=True, eq=False)
class _Table:
    """A rule's shares in a style, by fingerprint."""

    contexts: Ints
    totals: Ints
    pairs: Ints
    counts: Floats  # as bent

    def gaps(self, context: Ints, pair: Ints, own: int = 0) -> Floats:
        """[..., case]: each case's part in KL(cases ‖ style). With `own`, they are among the
        style's cases, and are first taken out."""
        total = _look_up(self.contexts, self.totals, context) - own
        count = np.maximum(_look_up(self.pairs, self.counts, pair) - own, UNSEEN)
        alike = [(each[..., None] == each[..., None, :]).sum(axis=-1) for each in (pair, context)]
        return np.where(total > 0, np.log2(alike[0] / alike[1] * (total + UNSEEN) / count), 0)

    def gaps_at(self, music: Collection, pattern: Pattern, rows: Ints) -> Floats:
        contexts, pairs = fingerprints(music, pattern.given), fingerprints(music, pattern.terms)
        return self.gaps(contexts[rows], pairs[rows])


def gap(style: Collection, writing: Collection, pattern: Pattern, knobs: Settings) -> float:
    """In bits a chord. Below zero, the writing is as like the style as its own phrases are.

    Deviation is a licence, never a demand: the nearer of the rule and its bent form counts.
    """
    real, rows = plain(style), np.flatnonzero(writing.history >= pattern.n - 1)
    cases = Counts.of(real, pattern).rows
    if not len(rows) or not len(cases):
        return -np.inf
    starts = np.random.default_rng(0).integers(len(cases), size=DRAWS)
    drawn = cases.take(starts[:, None] + np.arange(len(rows)), mode="wrap")
    contexts, pairs = _prints(real, pattern)

    def beyond_luck(table: _Table) -> float:
        luck = table.gaps(contexts[drawn], pairs[drawn], own=1).mean(axis=1)
        return float(table.gaps_at(writing, pattern, rows).mean() - np.quantile(luck, LUCK))

    bends = {(0.0, 0), (knobs.deviation, knobs.seed if knobs.deviation else 0)}
    return min(beyond_luck(_table(real, pattern, *bend)) for bend in bends)


def contrast(
    style: Collection, writing: Collection, pattern: Pattern, knobs: Settings
) -> Difference:
    """The two histograms, in the context where they differ most."""
    reading = Pooled(Pool.of(plain(style), writing), pattern)
    counts, mine = reading.counts, reading.in_second
    table = _table(plain(style), pattern, knobs.deviation, knobs.seed)
    parts = table.gaps_at(reading.collection, pattern, counts.rows[mine])
    at = int(np.bincount(counts.contexts.index[mine], parts).argmax())
    context = reading.contexts[at]
    own, real = (reading.histogram(reading.within(at) & side) for side in (mine, ~mine))
    theirs = bend_shares(
        real / real.sum(), counts.cells.codes, reading.id, knobs.deviation, knobs.seed
    )
    yours = own / own.sum()
    over, under = int((yours - theirs).argmax()), int((theirs - yours).argmax())
    named = [reading.cells[over], reading.cells[under]]
    cells, ordered = layout(reading, yours + theirs, MOST_BARS, named)
    bars = []
    for cell in cells:
        label, i = reading.label(cell, context), reading.cells.index.get(key_of(cell))
        shares = (0, 0) if i is None else (yours[i], theirs[i])
        bars.append(ContrastBar(text=label.text, detail=label.detail[:400], shares=shares))
    when = f"{reading.condition(context)}, " if context else ""
    there = f"“{style.name}”" + ", as bent by the deviation," * bool(knobs.deviation)
    text = sentences(
        f"in your writing, {when}{reading.sequel(context, named[0])} "
        + reading.often(int(own[over]), int(own.sum())),
        f"in {there} that happens {percent(theirs[over])} of the time",
        f"there, {reading.sequel(context, named[1])} {percent(theirs[under])} of the time, against "
        f"your {percent(yours[under])}: try that next",
    )
    heading = capital(when.removesuffix(", ")) or reading.title
    bits = gap(style, writing, pattern, knobs)
    chart = Contrast(heading=heading[:400], bars=tuple(bars), ordered=ordered, gap=bits)
    return Difference(chart, text, key_of(context), key_of(named[1]))


@remembered
def _prints(music: Collection, pattern: Pattern) -> tuple[Ints, Ints]:
    return fingerprints(music, pattern.given), fingerprints(music, pattern.terms)


@remembered
def _table(music: Collection, pattern: Pattern, deviation: float, seed: int) -> _Table:
    counts = Counts.of(music, pattern)
    context, pair = (each[counts.rows] for each in _prints(music, pattern))
    contexts, owner, totals = np.unique(context, return_inverse=True, return_counts=True)
    pairs, first, times = np.unique(pair, return_index=True, return_counts=True)
    owner, codes = owner[first], counts.cells.codes[:, counts.cells.index[first]]
    bent = bend_shares(times / totals[owner], codes, pattern.id, deviation, seed)
    return _Table(contexts, totals, pairs, bent * (totals / np.bincount(owner, bent))[owner])


def _look_up(keys: Ints, values: Ints | Floats, wanted: Ints) -> Floats:
    at = np.minimum(keys.searchsorted(wanted), len(keys) - 1)
    return np.where(keys[at] == wanted, values[at], 0.0)
