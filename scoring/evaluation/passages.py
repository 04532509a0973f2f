"""The passages that the experiments run on. A piece's first part leads, and the rest answer."""

import csv
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from numpy.random import Generator

from music import QUARTER, Song
from scoring.training import corpus

LENGTH = 32 * QUARTER  # the same for all, so that length cannot give a mismatch away
PROMPT = 8 * QUARTER  # a prompt runs on to the next bar line
ROUNDS = 200  # the most times that one piece is tried


@dataclass(frozen=True, eq=False)
class Passage:
    style: str
    piece: Song
    start: int  # where `song` lies in the piece
    song: Song

    @property
    def prompt_bars(self) -> int:
        return sum(bar.start < PROMPT for bar in self.song.bars)

    @property
    def prompt_end(self) -> int:
        return self.song.bars[self.prompt_bars - 1].end

    @property
    def continuation(self) -> Song:
        """What the composer wrote after the prompt."""
        return self.song.excerpt(self.prompt_bars + 1, len(self.song.bars))


def sides(song: Song) -> tuple[Song, Song]:
    """The lead and the rest."""
    return song.only(0), song.only(*range(1, len(song.parts)))


def both_strike(song: Song, start: int, end: int, beats: int = 8) -> bool:
    """Whether the lead and the rest each begin notes in so many beats of a span."""
    struck = (side.pitched.cut(start, end).onset // QUARTER for side in sides(song))
    return all(len(set(found)) >= beats for found in struck)


def listed(folder: Path) -> list[tuple[str, str]]:
    """The set and name of each file to measure on: index.csv's dev split, or else every file."""
    everything = corpus.listed(folder)  # which also checks the folder and its index
    index = folder / "index.csv"
    if not index.is_file():
        return everything
    with index.open(encoding="utf-8-sig", newline="") as file:
        dev = [row for row in csv.DictReader(file, restval="") if row["split"] == "dev"]
    if not dev:
        raise ValueError("its index.csv puts no file in the dev split")
    return [(row.get("set", "all"), row["file"]) for row in dev]


def draw(style: str, pieces: Sequence[Song], count: int, rng: Generator) -> list[Passage]:
    """Up to `count` different passages, taken from the pieces in turn."""
    return list(islice(_in_turn(style, pieces, rng), count))


def stranger(passage: Passage, passages: Sequence[Passage], rng: Generator) -> Passage:
    """A passage of another piece, from the same set if that has one."""
    others = [other for other in passages if other.piece is not passage.piece]
    others = [other for other in others if other.style == passage.style] or others
    return others[rng.integers(len(others))]


def _in_turn(style: str, pieces: Sequence[Song], rng: Generator) -> Iterator[Passage]:
    # Without a pickup, bar numbers always start at 1.
    shuffled = [replace(pieces[index], pickup=0) for index in rng.permutation(len(pieces))]
    firsts = [
        rng.permutation([bar.number for bar in piece.bars if bar.start + LENGTH <= piece.end])
        for piece in shuffled
    ]
    for turn in range(ROUNDS):
        for piece, bars in zip(shuffled, firsts, strict=True):
            if turn < len(bars) and _is_full(passage := _cut(style, piece, int(bars[turn]))):
                yield passage


def _cut(style: str, piece: Song, first: int) -> Passage:
    start = piece.bars[first - 1].start
    song = piece.excerpt(first, sum(bar.start < start + LENGTH for bar in piece.bars))
    parts = tuple(replace(part, notes=part.notes.cut(0, LENGTH)) for part in song.parts)
    return Passage(style, piece, start, replace(song, parts=parts, chords=()))


def _is_full(passage: Passage) -> bool:
    """Whether both sides have their say in the prompt and after it."""
    prompted = both_strike(passage.song, 0, PROMPT, beats=2)
    return prompted and both_strike(passage.song, passage.prompt_end, LENGTH)
