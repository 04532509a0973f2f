"""The lattice as a map: a rule's neighbours, and the join and meet of two."""

from dataclasses import dataclass, replace

import numpy as np

from lattice import Feature, Lattice, Partition
from lattice.memory import remembered
from lattice.names.description import naming, read
from lattice.names.meets import MEET, Meet, partition_of
from lattice.names.terms import Family
from lattice.names.words import sentences
from lattice.partition import entropy, number
from lattice.rules import Collection, Pattern, Term, parse
from lattice.rules.patterns import CUES, FURTHEST_BACK, MOST_TERMS
from music.time import Ints

MOTIONS = ("direction", "steps", "semitones")  # each is finer than the one before


@dataclass(frozen=True)
class Node:
    id: str
    title: str
    voices: str
    notation: str
    family: Family
    readable: bool  # whether the teacher may choose it
    entropy: float  # in this collection, given its context
    cells: int  # how many occur in this collection


@dataclass(frozen=True)
class Neighbours:
    node: Node
    coarser: tuple[Node, ...]
    finer: tuple[Node, ...]
    other_names: tuple[Node, ...]  # features that group chords in just the same way


@dataclass(frozen=True)
class Result:
    id: str | None  # None where every chord is in one cell, so that there is nothing to see
    title: str
    known: bool  # whether a single feature makes it
    entropy: float


@dataclass(frozen=True)
class Combination:
    a: Node
    b: Node
    join: Result
    meet: Result
    distance: float
    sentence: str


@remembered
def partitions(collection: Collection) -> tuple[Node, ...]:
    """Every distinct partition, under its plainest name. The readable ones come first."""
    return tuple(_node(collection, feature.id) for feature in Lattice.of(collection.space).names)


def neighbours(collection: Collection, id: str, *, every: bool = False) -> Neighbours:
    """The partitions just below and above a rule: readable ones, or with `every`, any.

    A sequence rule's neighbours have less or more context, or a rougher or finer kind of motion.
    """
    node, pattern = _node(collection, id), naming(collection, id).pattern
    if pattern.is_partition:
        ids = _around(collection, id, every)
    else:
        ids = [p.id for p in _simpler(pattern)], [p.id for p in _richer(pattern)], []
    return Neighbours(node, *(tuple(_node(collection, id) for id in side) for side in ids))


@remembered
def combine(collection: Collection, a: str, b: str) -> Combination:
    """The join says what both say together, and the meet what either says alone."""
    if MEET in a + b:
        raise ValueError("a meet that has no name of its own cannot be combined again")
    nodes = _node(collection, a), _node(collection, b)
    first, second = (partition_of(parse(id), collection) for id in (a, b))
    both = Pattern(tuple(dict.fromkeys(parse(a).target + parse(b).target)))
    if len(both.target) > MOST_TERMS:
        raise ValueError(f"a join may have at most {MOST_TERMS} features")
    join = _result(collection, first.join(second), both.id, (a, b))
    meet = _result(collection, first.meet(second), f"{a}{MEET}{b}", (a, b))
    distance = max(2 * join.entropy - nodes[0].entropy - nodes[1].entropy, 0.0)
    return Combination(*nodes, join, meet, distance, _compared(*nodes, join.entropy, distance))


def _node(collection: Collection, id: str) -> Node:
    named = naming(collection, id)
    pattern = named.pattern
    if (
        pattern.is_partition and MEET not in id
    ):  # quicker, and leaves the counts of others in memory
        chords, times = _chords(collection)
        cells = number(
            np.concatenate([t.feature.of(chords, collection.voices) for t in pattern.target])
        )
        bits, size = entropy(np.bincount(cells, times)), int(cells.max()) + 1
    else:
        counts = read(collection, id).counts
        bits, size = counts.entropy, len(counts.cells)
    readable = all(term.cue or term.motion or term.feature.readable for term in pattern.terms)
    return Node(
        named.id, named.title, pattern.voices, named.notation, named.family, readable, bits, size
    )


@remembered
def _chords(collection: Collection) -> tuple[Ints, Ints]:
    """The different chords of a collection, and how often each occurs."""
    which = number(collection.pitch.T)
    _, first, times = np.unique(which, return_index=True, return_counts=True)
    return collection.pitch[first], times


def _partition(collection: Collection, id: str) -> Partition:
    reading = read(collection, id) if MEET in id else None
    return reading.partition if isinstance(reading, Meet) else partition_of(parse(id), collection)


def _around(collection: Collection, id: str, every: bool) -> tuple[list[str], list[str], list[str]]:
    lattice, partition = Lattice.of(collection.space), _partition(collection, id)
    among = [feature for feature in lattice.names if every or feature.readable]
    aliases: list[Feature] = []
    if (feature := lattice.find(partition)) is not None:
        coarser, finer = lattice.coarser(feature, among), lattice.finer(feature, among)
        aliases = [alias for alias in lattice.names[feature] if alias.id != id]
    else:
        under = [other for other in among if lattice[other] <= partition]
        over = [other for other in among if partition <= lattice[other]]
        coarser = [f for f in under if not any(f != g and lattice.below(f, g) for g in under)]
        finer = [f for f in over if not any(f != g and lattice.below(g, f) for g in over)]
    return [f.id for f in coarser], [f.id for f in finer], [f.id for f in aliases]


def _result(
    collection: Collection, partition: Partition, id: str, given: tuple[str, str]
) -> Result:
    if partition.size == 1:
        return Result(None, "Nothing in common", False, 0.0)
    feature = Lattice.of(collection.space).find(partition)
    same = (one for one in given if partition_of(parse(one), collection).same(partition))
    node = _node(collection, next(same, feature.id if feature else id))
    return Result(node.id, node.title, feature is not None, node.entropy)


def _compared(a: Node, b: Node, together: float, distance: float) -> str:
    if distance < 1e-9:
        return sentences("in this music, each of the two tells you the other exactly")
    return sentences(
        f"they are {distance:.2f} bits apart, out of the {together:.2f} that they hold together",
        f"knowing “{a.title}” leaves {together - a.entropy:.2f} bits of “{b.title}” to guess, and "
        f"the other way round leaves {together - b.entropy:.2f}",
    )


def _simpler(pattern: Pattern) -> list[Pattern]:
    furthest = max((term.back for term in pattern.given), default=0)
    dropped = (term for term in pattern.given if term.back in (0, furthest))
    less = [
        replace(pattern, given=tuple(t for t in pattern.given if t != term)) for term in dropped
    ]
    return less + _remeasured(pattern, -1)


def _richer(pattern: Pattern) -> list[Pattern]:
    if len(pattern.terms) >= MOST_TERMS:
        return _remeasured(pattern, 1)
    first = pattern.target[0]
    own = [term.back for term in pattern.given if term.earlier(0) == first]
    further = first.earlier(max(own, default=0) + 1)
    more = [(further, *pattern.given)] * (further.reach <= FURTHEST_BACK and not first.cue)
    cues = (Term("", (cue,)) for cue in CUES)
    more += [(*pattern.given, cue) for cue in cues if cue not in pattern.terms]
    return [replace(pattern, given=given) for given in more] + _remeasured(pattern, 1)


def _remeasured(pattern: Pattern, step: int) -> list[Pattern]:
    """The rule with its kind of motion one step rougher or finer."""
    kind = pattern.target[0].motion
    if kind not in MOTIONS or not 0 <= (at := MOTIONS.index(kind) + step) < len(MOTIONS):
        return []
    target, given = (
        tuple(replace(term, maps=(MOTIONS[at],)) if term.motion == kind else term for term in side)
        for side in (pattern.target, pattern.given)
    )
    return [Pattern(target, given)] if len({*target, *given}) == len(pattern.terms) else []
