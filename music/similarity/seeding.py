"""The quick first pass: where in a library do runs of a query's symbols pile up?

As in FASTA (Pearson and Lipman, 1988), short exact runs vote for the diagonals that they lie on.
One sweep finds them, so nothing has to be sorted or built beforehand.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from music.similarity.comparisons import Small
from music.time import Floats, Ints

MOST_HITS = 120_000  # only as many of the rarest runs are used as stay within this
DRIFT = 5  # diagonals this close vote together, since an added note moves a match by one
CODES = 1 << 16


@dataclass(frozen=True)
class Places:
    """Where passages may lie, the likeliest first. A passage has one place in a song at most."""

    song: Ints
    passage: Ints
    start: Ints  # among the library's steps
    density: Floats  # how much of the song is made of the query's runs


def likely_places(library: Small, ends: Ints, query: Small, seed: int, most: int) -> Places:
    """`library` is the songs' symbols end to end, and `query` is [symbol, passage]."""
    length, passages = query.shape
    seed = min(seed, length)
    at, run, weight = _hits(_codes(library, seed), _codes(query, seed).T.ravel())
    if not len(at):
        return Places(at, at, at, weight)
    runs = length - seed + 1

    # One sort of packed numbers orders the hits by passage, then by diagonal.
    span = len(library) + length + DRIFT
    key = run // runs * span + at - run % runs + length
    key, run = np.divmod(np.sort(key * len(weight) + run), len(weight))
    passage, start = key // span, key % span - length
    song = np.searchsorted(ends, start + run % runs, "right")
    total = np.append(0, weight[run].cumsum())
    exact, around = (
        total[np.searchsorted(key, key + reach, "right")] - total[np.searchsorted(key, key - reach)]
        for reach in (0, DRIFT)
    )
    # A loop's neighbouring diagonals are full too, so no place counts for more than a whole match.
    whole = weight.reshape(passages, runs).sum(axis=1)
    votes = (exact + np.minimum(around, whole[passage])).round(3)

    pair = song * passages + passage
    top = np.zeros(len(ends) * passages)
    np.maximum.at(top, pair, votes)
    best = np.flatnonzero(votes == top[pair])
    best = best[np.unique(pair[best], return_index=True)[1]]
    density = np.bincount(song, weight[run])[song[best]] / np.diff(ends, prepend=0)[song[best]]
    order = np.lexsort((-density, -votes[best]))[:most]
    best = best[order]
    return Places(song[best], passage[best], start[best], density[order])


def _codes(symbols: Small, seed: int) -> NDArray[np.uint16]:
    """A hash of each run of `seed` symbols."""
    letters, count = symbols.view(np.uint16), max(len(symbols) - seed + 1, 0)
    codes = letters[:count].copy()
    for later in range(1, seed):
        codes *= np.uint16(1_237)
        codes += letters[later : later + count]
    return codes


def _hits(library: NDArray[np.uint16], runs: NDArray[np.uint16]) -> tuple[Ints, Ints, Floats]:
    """Each hit's place in the library and the run that it is; and each run's weight."""
    codes = library.astype(np.intp)
    counts = np.bincount(codes, minlength=CODES)[runs]
    by_rarity = np.argsort(counts, kind="stable")
    before = counts[by_rarity].cumsum() - counts[by_rarity]
    used = by_rarity[(before == 0) | (before + counts[by_rarity] <= MOST_HITS)]
    weight = np.zeros(len(runs))
    weight[used] = np.log2(2 + len(library) / np.maximum(counts[used], 1))

    wanted = np.zeros(CODES, bool)
    wanted[runs[used]] = True
    at = np.flatnonzero(wanted[codes])
    at = at[:: len(at) // MOST_HITS + 1]  # even the rarest run may be everywhere
    at = at[np.argsort(library[at], kind="stable")]
    first, last = (np.searchsorted(library[at], runs[used], side) for side in ("left", "right"))
    places = [at[a:b] for a, b in zip(first, last, strict=True)]
    return np.concatenate(places), np.repeat(used, last - first), weight
