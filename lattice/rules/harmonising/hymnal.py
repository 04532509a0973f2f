"""The rules of Bach's chorales, already fitted, so that a setting waits for no learning."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from lattice import Space
from lattice.rules.patterns import parse
from lattice.rules.sequences.cells import ORDER, Slices, voice_of
from lattice.rules.sequences.tables import Table, chances
from music.time import Floats, Ints

PATH = Path(__file__).with_name("hymnal.npz")
STEPS = 8  # to a bit: each weight is stored in one byte


@dataclass(frozen=True)
class Hymnal:
    tables: Mapping[str, Sequence[Table]]  # by the voice that they help to pick
    space: Space = Space()  # noqa: RUF009

    def odds(self, slices: Slices, voice: str, rows: Ints) -> Floats:
        return chances(self.tables[voice], slices, voice, rows)

    def save(self, path: Path) -> None:
        arrays: dict[str, np.ndarray] = {}
        for table in (table for tables in self.tables.values() for table in tables):
            steps = np.rint(STEPS * np.log2(table.weights)).clip(-127, 127).astype(np.int8)
            arrays |= {table.pattern.id: steps, f"contexts of {table.pattern.id}": table.contexts}
        np.savez_compressed(path, allow_pickle=False, **arrays)


@cache
def hymnal(path: Path = PATH) -> Hymnal:
    with np.load(path) as stored:
        tables = [
            Table(parse(id), stored[f"contexts of {id}"], np.exp2(stored[id] / STEPS, dtype="f4"))
            for id in stored.files
            if not id.startswith("contexts")
        ]
    return Hymnal({v: [table for table in tables if voice_of(table.pattern) == v] for v in ORDER})
