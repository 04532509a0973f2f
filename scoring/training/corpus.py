"""A folder of scores, as pieces to cut passages from."""

import csv
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

import music
from music.time import Ints
from scoring.stream import BEAT, bar_lines, rows

SHORTEST_PIECE = 16 * BEAT
HOLD_OUT_EVERY = 8


@dataclass(frozen=True, eq=False)
class Piece:
    name: str
    parts: tuple[Ints, ...]  # the pitched parts as `stream.rows`, in order of onset
    lines: Ints


Corpus = dict[str, list[Piece]]  # by set, which is to say by style


def listed(folder: Path) -> list[tuple[str, str]]:
    """The set and name of each file to train on: index.csv's train split, or else every file."""
    if not folder.is_dir():
        raise ValueError(f"{folder} is not a folder")
    index = folder / "index.csv"
    if not index.is_file():
        names = sorted(path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
        return [("all", name.as_posix()) for name in names if not _is_hidden(name)]
    with index.open(encoding="utf-8-sig", newline="") as file:
        table = csv.DictReader(file, restval="")
        if not {"file", "split"} <= set(table.fieldnames or ()):
            raise ValueError(f"{index} needs the columns 'file' and 'split'")
        return [(row.get("set", "all"), row["file"]) for row in table if row["split"] == "train"]


def load(folder: Path, files: Iterable[tuple[str, str]]) -> tuple[Corpus, list[str]]:
    """The pieces that have two pitched parts, and a line on each file that could not be read."""
    corpus: Corpus = {}
    skipped = []
    for style, name in files:
        try:
            song = music.read(folder / name)
        except music.ReadError as error:
            skipped.append(f"{name}: {error}")
            continue
        parts = tuple(rows(part.notes) for part in song.parts if len(part.notes) and not part.drums)
        lines = bar_lines(song)
        if len(parts) >= 2 and lines[-1] >= SHORTEST_PIECE:
            corpus.setdefault(style, []).append(Piece(name, parts, lines))
    return corpus, skipped


def split(corpus: Corpus) -> tuple[Corpus, Corpus]:
    """The pieces to learn from, and those held out to measure on. The seed has no say in it."""
    learn: Corpus = {}
    held: Corpus = {}
    everything = ((style, piece) for style, pieces in corpus.items() for piece in pieces)
    for index, (style, piece) in enumerate(everything):
        (learn if index % HOLD_OUT_EVERY else held).setdefault(style, []).append(piece)
    return learn, held


def cut(notes: Ints, start: int, length: int) -> Ints:
    """The notes that begin in a span, stopped at its end and moved to 0."""
    first, last = np.searchsorted(notes[:, 0], [start, start + length])
    inside: Ints = notes[first:last] - np.array([start, 0, 0])
    inside[:, 1] = np.minimum(inside[:, 1], length - inside[:, 0])
    return inside


def _is_hidden(name: Path) -> bool:
    return any(step.startswith(".") for step in name.parts)
