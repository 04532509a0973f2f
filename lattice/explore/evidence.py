"""Which rules tell two collections apart.

A rule's evidence at a slice is the log ratio of its cell's shares in the two collections. The
shares come from the other half of the pieces, so a rule gains nothing from having many cells or
from a small sample. Its score is how much of the one bit "which collection?" that evidence gives:
a held-out lower bound on the Jensen-Shannon divergence.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lattice import Space
from lattice.explore.pooling import Pool, Pooled
from lattice.features import features
from lattice.names.reduction import caveat
from lattice.partition import entropy, number
from lattice.rules import Collection, Pattern, Term
from music.time import Floats, Ints

SAMPLE = 12_000  # slices of each collection are enough to choose rules by
FEWEST_PIECES = 8  # with fewer, stretches of bars stand in for pieces
STRETCH = 4
PRIOR = 20  # cases, by which each collection's shares are drawn towards their mean
STRONGEST = 5  # bits of evidence from one slice
LEAST_BITS = 0.005
SURE = 2  # standard errors, over pieces
OVERLAP = 0.25  # the most of a rule's evidence that those already chosen may explain
MOST_OF_A_KIND = 2  # such as the ranges of different voices


@dataclass(frozen=True, eq=False)
class Scored:
    pattern: Pattern
    bits: float
    rank: float
    evidence: Floats  # for every slice, less its own collection's mean


def telling(pool: Pool, count: int) -> list[Scored]:
    """The rules that differ most, each saying something that the others do not.

    Those that a reduction makes are left out, and those that it colours come last.
    """
    caveats = {
        pattern: caveat(pattern, pool.cast.voices) if pool.cast.reduced else None
        for pattern in candidates(pool.first.space)
    }
    fair = (pattern for pattern, found in caveats.items() if not (found and found.made))
    sample = Pool.of(_sampled(pool.first), _sampled(pool.second))
    first = _blocks(sample.first)
    blocks = np.concatenate([first, _blocks(sample.second) + first.max() + 1])
    weights = np.concatenate([_weights(sample.first), _weights(sample.second)])
    readings = (Pooled(sample, pattern) for pattern in fair)
    scored = filter(None, (_score(reading, blocks, weights) for reading in readings))
    chosen: list[Scored] = []
    for rule in sorted(scored, key=lambda rule: -rule.rank):
        alike = sum(_kind(other.pattern) == _kind(rule.pattern) for other in chosen)
        if len(chosen) < count and alike < MOST_OF_A_KIND and _overlap(rule, chosen) < OVERLAP:
            chosen.append(rule)
    return sorted(chosen, key=lambda rule: (bool(caveats[rule.pattern]), -rule.bits))


def candidates(space: Space) -> Iterator[Pattern]:
    """The rules that are easiest to hear: of one voice, of two, and of whole chords."""
    whole, beat = space.voices, Term("", ("beat",))
    for feature in features(space):
        width, maps = len(feature.voices), feature.maps
        chordal = feature.voices == whole and width > 2 and (feature.form or maps == ("order",))
        if width == 1 or chordal or (width == 2 and maps in (("diff",), ("diff", "mod12"))):
            yield Pattern((Term(feature.voices, maps),))
    for voice in whole:
        steps, semitones = Term(voice, ("steps",)), Term(voice, ("semitones",))
        yield from (
            Pattern((steps,)),
            Pattern((semitones,)),
            Pattern((steps,), (steps.earlier(1),)),
        )
        yield Pattern((semitones,), (Term(voice, ("mod12",), back=1),))
    for pair in (window for window in space.windows if len(window) == 2):
        relative = Term(pair, ("relative",))
        yield Pattern((relative,))
        yield Pattern((relative,), (Term(pair, ("diff", "mod12"), back=1),))
    if len(whole) > 2:
        chord = Term(whole, ("pitch-class-set",))
        yield Pattern((chord,), (chord.earlier(1),))
        yield Pattern((Term(whole, ("quality",)),), (beat,))


def _score(reading: Pooled, blocks: Ints, weights: Floats) -> Scored | None:
    counts, moved = reading.counts, reading.moved
    rows, side = counts.rows[moved], reading.in_second[moved]
    if side.all() or not side.any():
        return None
    pair, context, fold = counts.pairs[moved], counts.contexts.index[moved], blocks[rows] % 2
    weight = weights[rows]
    hits, tries = (_in_other_fold(index, side, fold, weight) for index in (pair, context))
    mean = (hits / np.maximum(tries, 1)).mean(axis=0) + 1e-9
    shares = (hits + PRIOR * mean) / (tries + PRIOR)
    evidence = np.log2(shares[1] / shares[0]).clip(-STRONGEST, STRONGEST)
    gain = 1 - np.log2(1 + np.exp2(np.where(side, -evidence, evidence)))

    bits, variance, centred = 0.0, 0.0, np.zeros(len(blocks))
    for own in (side, ~side):
        share = weight[own] / weight[own].sum()
        gained = float(share @ gain[own])
        errors = np.bincount(blocks[rows[own]], share * (gain[own] - gained))
        bits, variance = bits + gained / 2, variance + float(errors @ errors) / 4
        centred[rows[own]] = (evidence[own] - share @ evidence[own]) * np.sqrt(share)
    if bits < max(LEAST_BITS, SURE * variance**0.5):
        return None
    return Scored(reading.pattern, bits, bits / (1 + entropy(np.bincount(pair))), centred)


def _in_other_fold(index: Ints, side: NDArray[np.bool_], fold: Ints, weight: Floats) -> Floats:
    """[collection, slice]: how often each slice's index occurs in the fold that it is not in."""
    size = int(index.max()) + 1
    table = np.bincount((side * 2 + fold) * size + index, weight, 4 * size).astype(np.float64)
    return table.reshape(2, 2, size)[:, 1 - fold, index]


def _overlap(rule: Scored, chosen: list[Scored]) -> float:
    """The share of a rule's evidence that is a linear mix of the chosen rules'."""
    if not chosen or not rule.evidence.any():
        return 0.0
    others = np.stack([other.evidence for other in chosen])
    shared = others @ rule.evidence
    weights = np.linalg.lstsq(others @ others.T, shared)[0]
    return float(weights @ shared / (rule.evidence @ rule.evidence))


def _kind(pattern: Pattern) -> list[tuple[str, ...]]:
    return [term.maps for term in pattern.terms]


def _sampled(collection: Collection) -> Collection:
    pieces = len(collection.pieces)
    wanted = max(pieces * SAMPLE // len(collection), 2 * FEWEST_PIECES)
    if wanted >= pieces:
        return collection
    return collection.only(np.linspace(0, pieces - 1, wanted).astype(int))


def _weights(collection: Collection) -> Floats:
    """No piece counts for more than two of middling length, so a long one cannot speak for all."""
    sizes = np.array([piece.slices for piece in collection.pieces])
    return np.asarray(np.minimum(2 * np.median(sizes) / sizes[collection.piece], 1))


def _blocks(collection: Collection) -> Ints:
    """A number for each piece or stretch of bars. Odd and even numbers make the two folds."""
    if len(collection.pieces) >= FEWEST_PIECES:
        return collection.piece
    return number(np.stack([collection.bar // STRETCH, collection.piece]))
