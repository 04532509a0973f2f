"""The most telling thing in a table of contexts and cells.

A contrast sets a cell's share in one context against its share where one term of the context, the
deciding one, is otherwise. It must be too wide for luck. Of those that are, a wide gap counts for
more than a common context. Its cell is never a held note, which would drown the rest, but its
shares are of all cases, as a histogram's are.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from lattice.maps import pack, unpack
from lattice.names.reading import Reading
from lattice.partition import number, number_codes
from lattice.rules.collection import ON_BEAT
from music.time import Floats, Ints

SURE = 3  # standard errors, since a table has many cells to choose from
WEIGHT = 0.2  # a context 32 times as common needs half the gap
FEWEST_TRIES = 8  # one repeated bar could make fewer
WIDEST_TABLE = 40  # only common cells can be missed, and only from common contexts


@dataclass(frozen=True)
class Contrast:
    context: int
    cell: int
    hits: int
    tries: int
    otherwise: float  # the share to compare with


def bounds(hits: ArrayLike, tries: ArrayLike, sure: float = SURE) -> tuple[Floats, Floats]:
    """Wilson's interval for a share. With no tries, it is from 0 to 1."""
    k, n = np.asarray(hits, dtype=float), np.asarray(tries, dtype=float)
    spread = sure * np.sqrt(k * (n - k) / np.maximum(n, 1) + sure**2 / 4)
    return (k + sure**2 / 2 - spread) / (n + sure**2), (k + sure**2 / 2 + spread) / (n + sure**2)


def deciding(reading: Reading) -> int:
    """Which given term says most about the rule: a cue, or else the one furthest back."""
    given = reading.pattern.given
    return max(range(len(given)), key=lambda at: (bool(given[at].cue), given[at].back))


def favoured(reading: Reading) -> list[Contrast]:
    """Up to two contrasts, the best first, that differ in both context and cell."""
    counts = reading.counts
    context, cell = counts.contexts.index[reading.moved], counts.cells.index[reading.moved]
    if not len(cell):
        return []
    others = np.delete(counts.contexts.codes, deciding(reading), axis=0)
    rest = number_codes(others)
    pairs, first, hits = np.unique(
        context * len(counts.cells) + cell, return_index=True, return_counts=True
    )
    tries = counts.contexts.counts[context[first]]
    other_hits = _alike(rest[context], cell)[first] - hits
    other_tries = np.bincount(rest[counts.contexts.index])[rest[context[first]]] - tries
    gap = bounds(hits, tries)[0] - bounds(other_hits, other_tries)[1]
    score = gap * tries**WEIGHT * (tries >= FEWEST_TRIES) * _plainness(reading)[context[first]]
    found: list[Contrast] = []
    while len(found) < 2 and score[best := int(score.argmax())] > 0:
        where = divmod(int(pairs[best]), len(counts.cells))
        otherwise = float(other_hits[best] / other_tries[best])
        found.append(Contrast(*where, int(hits[best]), int(tries[best]), otherwise))
        score[(context[first] == where[0]) | (cell[first] == where[1])] = 0
    return found


def avoided(reading: Reading) -> Contrast | None:
    """A cell that is under a third as common in one context as in the others."""
    counts = reading.counts
    context, cell = counts.contexts.index[reading.moved], counts.cells.index[reading.moved]
    tries, totals = counts.contexts.counts, np.bincount(cell)
    rows, columns = (np.argsort(-n, kind="stable")[:WIDEST_TABLE] for n in (tries, totals))
    if not len(columns):
        return None
    hits = np.array(
        [np.bincount(cell[context == row], minlength=len(totals))[columns] for row in rows]
    )
    tries, other_hits = tries[rows, None], totals[columns] - hits
    gap = bounds(other_hits, len(counts.rows) - tries)[0] - 3 * bounds(hits, tries)[1]
    if reading.follows_itself:  # nothing can change to itself
        gap[counts.contexts.codes[0, rows, None] == counts.cells.codes[0, columns]] = 0
    score = gap * tries**WEIGHT
    row, column = np.unravel_index(score.argmax(), score.shape)
    if score[row, column] <= 0:
        return None
    seen, tried = int(hits[row, column]), int(tries[row, 0])
    otherwise = float(other_hits[row, column] / (len(counts.rows) - tried))
    return Contrast(int(rows[row]), int(columns[column]), seen, tried, otherwise)


def _alike(*columns: Ints) -> Ints:
    """For each row, how many rows are the same."""
    index = number(np.stack(columns))
    return np.bincount(index)[index]


def _plainness(reading: Reading) -> Floats:
    """Less for contexts that make poor examples: held notes, weak beats, the lack of a fermata."""
    codes, given = reading.counts.contexts.codes, reading.pattern.given
    dull = np.zeros(codes.shape[1], dtype=bool)
    for term, row in zip(given, codes, strict=True):
        if term.motion or term.cue in ("fermata", "beat"):
            plain = [ON_BEAT] if term.cue == "beat" else [0] * len(unpack(int(row[0])))
            dull |= row == pack(np.array(plain)[:, None])
        elif (before := term.earlier(term.back + 1)) in given:
            dull |= row == codes[given.index(before)]
    return np.where(dull, 0.1, 1)
