"""Cut passages from pieces, and lay their streams end to end as one batch."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from music import Song
from music.time import Ints
from scoring.paper.events import encode, played
from scoring.paper.questions import Questions, ask
from scoring.stream import BEAT, bar_lines

EVENTS = 1600  # a batch takes passages until it has this many
SHORTEST, LONGEST = 16 * BEAT, 56 * BEAT
FEWEST_NOTES, MOST_NOTES = 4, 600  # in one side of a passage
PATIENCE = 1000  # draws before a corpus is given up on


@dataclass(frozen=True, eq=False)
class Piece:
    parts: tuple[Ints, ...]  # the pitched parts, as `events.played` gives them
    lines: Ints

    @staticmethod
    def of(song: Song) -> "Piece":
        parts = (played([part]) for part in song.parts)
        return Piece(tuple(part for part in parts if len(part)), bar_lines(song))


class Batch(NamedTuple):
    events: Ints
    questions: Questions


def draw(sets: list[list[Piece]], rng: Generator) -> Batch:
    """Each side of some passages alone, and for half of them the two merged."""
    streams: list[Ints] = []
    sides = []
    size = 0
    while size < EVENTS:
        a, b = _varied(*_passage(sets, rng), rng)
        new = [encode(a), encode(b)]
        middle = size + len(new[0])
        sides.append((slice(size, middle), slice(middle, middle + len(new[1]))))
        if rng.random() < 0.5:
            new.append(encode(np.concatenate([a, b])))
        streams += new
        size += sum(map(len, new))
    events = np.concatenate(streams)
    asked = [
        ask(events, own, other, follows)
        for a_at, b_at in sides
        for own, other, follows in ((a_at, b_at, False), (b_at, a_at, True))
    ]
    return Batch(events, Questions(*map(np.concatenate, zip(*asked, strict=True))))


def _passage(sets: list[list[Piece]], rng: Generator) -> tuple[Ints, Ints]:
    """Some bars of one part and of others: mostly the first part and all the rest."""
    shares = np.cbrt([len(pieces) for pieces in sets])  # a large set must not drown a small one
    for _ in range(PATIENCE):
        pieces = sets[rng.choice(len(sets), p=shares / shares.sum())]
        piece = pieces[rng.integers(len(pieces))]
        cast = np.arange(len(piece.parts))
        if rng.random() < 0.25:
            cast = rng.permutation(cast)[: rng.integers(2, len(cast) + 1)]
        start, length = rng.choice(piece.lines[:-1]), int(rng.integers(SHORTEST, LONGEST))
        lead, *others = (_cut(piece.parts[part], start, length) for part in cast)
        rest = np.concatenate(others)
        if all(FEWEST_NOTES <= len(side) <= MOST_NOTES for side in (lead, rest)):
            return lead, rest
    raise ValueError("too little to train on: hardly any passage has notes in two parts")


def _cut(notes: Ints, start: int, length: int) -> Ints:
    first, last = np.searchsorted(notes[:, 0], [start, start + length])
    return notes[first:last] - np.array([start, 0, 0, 0], dtype=np.int64)


def _varied(a: Ints, b: Ints, rng: Generator) -> tuple[Ints, Ints]:
    """The two sides in either order and any key, and often on other instruments."""
    shift, scoring = rng.integers(-5, 7), rng.random()
    for side in (a, b):
        side[:, 2] = np.clip(side[:, 2] + shift, 0, 127)
        if scoring < 0.4:
            side[:, 3] = 0
        elif scoring < 0.5:
            side[:, 3] = rng.integers(128)
    return (a, b) if rng.random() < 0.5 else (b, a)
