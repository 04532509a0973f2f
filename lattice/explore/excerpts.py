"""Counted slices as passages of their source songs, a page at a time."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lattice.explore.histograms import ALL
from lattice.names.reading import Reading
from lattice.partition import number
from lattice.rules import Collection, Term
from lattice.rules.collection import DOWNBEAT, OFF_BEAT, count_up
from lattice.rules.counting import key_of
from lattice.space import columns
from music.pitch import Key
from music.time import Floats, Ints

MOST_AT_ONCE = 50
LEAD_IN = 3  # slices

Note = tuple[int, int]  # its onset in ticks and its pitch, as the source song has them


@dataclass(frozen=True)
class Passage:
    piece: str  # the key that the piece was sliced with
    title: str
    key: str  # the key that it is in; labels speak of it as moved to C major or A minor
    first_bar: int
    last_bar: int
    bar: int  # where the marked notes sound
    marked: tuple[Note, ...]
    given: tuple[Note, ...]  # the other notes that the rule looks at
    cell: str
    context: str
    caption: str
    share: float  # of the cell in its context, under the rule


@dataclass(frozen=True)
class Passages:
    about: str
    total: int
    start: int
    items: tuple[Passage, ...]


def within(reading: Reading, context: str) -> NDArray[np.bool_]:
    if context == ALL or not reading.givens:
        return reading.within(None)
    return reading.within(reading.contexts.index.get(context, -1))


def turns(groups: Ints) -> Ints:
    """For each item, how many of its group come before it."""
    order = np.argsort(groups, kind="stable")
    turn = np.empty(len(groups), dtype=np.int64)
    turn[order] = count_up(np.diff(groups[order], prepend=-1) != 0)
    return turn


def telling_first(music: Collection, first: Ints, last: Ints) -> Ints:
    """An order for some stretches of slices, with the best examples first.

    Those have a lead-in within their phrase, and end on a beat. Equals are shuffled, always alike,
    or every page would open with the collection's first pieces.
    """
    opens = (music.history == 0) | (np.diff(music.fermata, prepend=0) < 0)
    cold = count_up(opens)[first] < LEAD_IN
    shuffle = np.random.default_rng(len(last)).random(len(last))
    return np.lexsort((shuffle, music.beat[last] == OFF_BEAT, cold, music.bar[first] <= 1))


def varied(reading: Reading, found: Ints, shares: Floats | None = None) -> Ints:
    """The best of some counted slices in each bar, or the rarest, with pieces taking turns."""
    music, rows = reading.collection, reading.counts.rows
    found = found[telling_first(music, rows[found] - reading.pattern.n + 1, rows[found])]
    if shares is not None:
        found = found[np.argsort(shares[found], kind="stable")]
    bars = number(np.stack([music.piece[rows[found]], music.bar[rows[found]]]))
    found = found[turns(bars) == 0]
    return np.asarray(found[np.argsort(turns(music.piece[rows[found]]), kind="stable")])


def page(
    reading: Reading, ranked: Ints, shares: Floats, about: str, start: int, count: int
) -> Passages:
    items = (passage(reading, int(at), float(shares[at])) for at in paged(ranked, start, count))
    return Passages(about, len(ranked), start, tuple(items))


def paged(ranked: Ints, start: int, count: int) -> Ints:
    if start < 0 or not 0 < count <= MOST_AT_ONCE:
        raise ValueError(f"a page starts at 0 or later and has 1 to {MOST_AT_ONCE} passages")
    return ranked[start : start + count]


def passage(reading: Reading, at: int, share: float, also: Iterable[int] = ()) -> Passage:
    """The bars around one counted slice, with the notes of any others marked too."""
    music, counts, pattern = reading.collection, reading.counts, reading.pattern
    row, rows = int(counts.rows[at]), counts.rows[[at, *also]].tolist()
    piece = music.pieces[music.piece[row]]
    marked = _notes(music, pattern.target, rows)
    given = _notes(music, pattern.given, rows) - marked

    inside = slice(*np.searchsorted(music.piece, music.piece[row] + np.array([0, 1])))
    ticks, bars = music.tick[inside], music.bar[inside]
    earliest = min((onset for onset, _ in marked | given), default=music.tick[row])
    before = int(np.searchsorted(ticks, earliest, side="right")) - 1
    opening = min(int(bars[0]), 1)
    first = int(bars[before]) if before >= 0 else opening
    last = int(music.bar[max(rows)])
    if first == last or (before >= 0 and music.beat[inside][before] == DOWNBEAT):
        first = max(first - 1, opening)
    last = min(last + (last - first < 2), int(bars[-1]))

    cell = reading.cells[int(counts.cells.index[at])]
    context = reading.contexts[int(counts.contexts.index[at])]
    caption = reading.label(cell, context).text
    if context:
        caption = f"{reading.context_label(context).text} → {caption}"
    return Passage(
        piece.key,
        piece.title,
        str(Key.on((Key(0, piece.mode).tonic - piece.shift) % 12, piece.mode)),
        first,
        last,
        int(music.bar[row]),
        tuple(sorted(marked)),
        tuple(sorted(given)),
        key_of(cell),
        key_of(context),
        caption,
        share,
    )


def _notes(music: Collection, terms: tuple[Term, ...], rows: list[int]) -> set[Note]:
    """The notes that some terms are measured on. A move has a note at each end."""
    shift = music.pieces[music.piece[rows[0]]].shift
    return {
        (int(music.onset[row - back, voice]), int(music.pitch[row - back, voice]) - shift)
        for row in rows
        for term in terms
        for back in range(term.back, term.reach + 1)
        for voice in columns(term.voices, music.voices)
    }
