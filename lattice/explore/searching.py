"""The passages of one collection that follow or break a rule learned from another."""

from dataclasses import replace
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from lattice.explore.excerpts import Passage, Passages, page, paged, passage, turns, varied, within
from lattice.explore.histograms import ALL
from lattice.explore.pooling import Pool, Pooled
from lattice.explore.rarity import TAIL, in_tail
from lattice.memory import remembered
from lattice.names.meets import MEET
from lattice.names.words import counted, spelled
from lattice.partition import number
from lattice.rules import Collection, parse
from lattice.space import VOICES
from music.time import Floats, Ints

Want = Literal["follow", "break"]

SPAN = 2  # bars in a passage that follows a rule
DOUBT = 4  # a passage is scored as if it had this many average cases too
LENGTH = 1  # in log share, what each case adds just by following the rule
MOST_CAPTIONED = 6

FOLLOW = (
    "Stretches of two bars in which the rule applies and is never broken, the most typical first."
)
BREAK = (
    f"Moments that would be exceptions in the music that the rule comes from: among its rarest "
    f"{TAIL:.0%} of cases, or not found there at all."
)


def fewest_voices(id: str) -> int:
    """How many voices music must have for a rule to apply to it."""
    needed = {
        voice for part in id.split(MEET) for term in parse(part).terms for voice in term.voices
    }
    return min(count for count, voices in VOICES.items() if needed <= set(voices))


def search(
    source: Collection,
    id: str,
    library: Collection,
    want: Want = "follow",
    *,
    context: str = ALL,
    start: int = 0,
    count: int = 6,
) -> Passages:
    """Each passage's `share` is in `source`, thinned to the library's voices if it has more."""
    if want not in ("follow", "break"):
        raise ValueError("a search is for passages that 'follow' or 'break' a rule")
    if MEET in id:
        raise ValueError("a meet that has no name of its own cannot be searched for")
    if (needed := fewest_voices(id)) > (has := min(len(source.voices), len(library.voices))):
        raise ValueError(
            f"this rule needs {counted(needed, 'voice')}, and the music has {spelled(has)}"
        )
    pool = _pool(source, library)
    reading, (shares, judged, broken) = Pooled(pool, parse(id)), _judged(pool, id)
    here = reading.in_second & judged & within(reading, context)
    if want == "break":
        found = np.flatnonzero(here & broken)
        ranked = varied(reading, found, shares)
        return page(reading, ranked, shares, BREAK, start, count)
    return _following(reading, shares, here, broken, start, count)


_pool = remembered(Pool.of)


@remembered
def _judged(pool: Pool, id: str) -> tuple[Floats, NDArray[np.bool_], NDArray[np.bool_]]:
    """For each counted slice, by the source's counts: its share, whether its context is common
    enough to judge by, and whether it breaks the rule."""
    reading = Pooled(pool, parse(id))
    pair, context, taught = reading.counts.pairs, reading.counts.contexts.index, ~reading.in_second
    times = np.bincount(pair[taught], minlength=pair.max(initial=-1) + 1)
    totals = np.bincount(context[taught], minlength=len(reading.counts.contexts))[context]
    owner = np.zeros(len(times), dtype=np.int64)
    owner[pair] = context
    shares = times[pair] / np.maximum(totals, 1)
    return shares, TAIL * totals >= 1, in_tail(owner, times)[pair]


def _following(
    reading: Pooled,
    shares: Floats,
    here: NDArray[np.bool_],
    broken: NDArray[np.bool_],
    start: int,
    count: int,
) -> Passages:
    music, rows = reading.collection, reading.counts.rows
    stretch = number(np.stack([(music.bar[rows] - 1).clip(0) // SPAN, music.piece[rows]]))
    # One chord held or repeated is no evidence of following anything.
    fresh = (music.pitch != np.roll(music.pitch, 1, axis=0)).any(axis=1)[rows] & reading.moved
    cases = np.flatnonzero(here & fresh & ~np.isin(stretch, stretch[reading.in_second & broken]))
    if not len(cases):
        return page(reading, cases, shares, FOLLOW, start, count)
    usual = np.log(shares[~reading.in_second]).mean()
    _, first, which, sizes = np.unique(
        stretch[cases], return_index=True, return_inverse=True, return_counts=True
    )
    score = np.bincount(which, np.log(shares[cases]) - usual + LENGTH) / (sizes + DOUBT)
    best = np.argsort(-score, kind="stable")
    ranked = best[np.argsort(turns(music.piece[rows[cases[first[best]]]]), kind="stable")]
    items = (_stretch(reading, shares, cases[which == at]) for at in paged(ranked, start, count))
    return Passages(FOLLOW, len(ranked), start, tuple(items))


def _stretch(reading: Pooled, shares: Floats, cases: Ints) -> Passage:
    first, *others = cases.tolist()
    cells = reading.counts.cells.index[cases[:MOST_CAPTIONED]].tolist()
    labels = [reading.label(reading.cells[cell]).text for cell in cells]
    caption = " · ".join(labels + ["…"] * (len(cases) > MOST_CAPTIONED))
    return replace(passage(reading, first, float(shares[first]), others), caption=caption)
