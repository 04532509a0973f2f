"""Songs and edits for the benchmarks of rooms."""

import random
from collections.abc import Iterator
from typing import Any

from tests.support.person import place, put, shelve

Json = dict[str, Any]

KINDS = ("melody", "rhythm", "harmony", "bass", "texture", "drums")


class Songwriter:
    """Makes a song's opening changes, and then no end of edits to it."""

    def __init__(self, pieces: list[Json], sections: int, bars: int, rng: random.Random) -> None:
        self.pieces, self.rng, self.bars = pieces, rng, bars
        self.sections = ["a", *(f"s{number}" for number in range(1, sections))]

    def opening(self) -> list[Json]:
        changes = [shelve(piece) for piece in self.pieces]
        for position, id in enumerate(self.sections):
            parts = {name: {"name": name, "role": "texture"} for name in ("Riff", "Pad")}
            section = {"name": id, "position": position, "bars": self.bars, "metre": [4, 4]}
            changes.append(put(f"sections/{id}", section | {"parts": parts}))
            changes += [self.placing(id, kind) for kind in KINDS]
            changes += [self.note(id, part) for part in parts for _ in range(4 * self.bars)]
        return changes

    def edits(self) -> Iterator[Json]:
        while True:
            id = self.rng.choice(self.sections)
            yield self.rng.choice(
                [
                    *(self.placing(id, self.rng.choice(KINDS)) for _ in range(4)),
                    *(self.note(id, "Riff") for _ in range(2)),
                    self.chord(self.sections[0]),
                    self.lyric(id),
                ]
            )

    def chord(self, section: str) -> Json:
        bar, chord = self.rng.randint(1, self.bars), self.rng.choice(["I", "ii", "IV", "V", "vi"])
        return put(f"sections/{section}/chords/{bar}", chord)

    def lyric(self, section: str) -> Json:
        bar = self.rng.randint(1, self.bars)
        return put(f"sections/{section}/lyrics/{bar}", f"Line {self.rng.random()}")

    def placing(self, section: str, kind: str) -> Json:
        shortest = self.bars if kind == "melody" else 1
        facts = [(piece, piece["facts"]) for piece in self.pieces]
        piece = self.rng.choice(
            [p for p, f in facts if kind in f["kinds"] and f["bars"] >= shortest]
        )
        length = min(self.bars, piece["facts"]["bars"])
        first = self.rng.randint(1, piece["facts"]["bars"] - length + 1)
        return place(kind, piece, (first, first + length - 1), section)

    def note(self, section: str, part: str) -> Json:
        step, pitch = self.rng.randrange(8 * self.bars), self.rng.randrange(55, 80)
        return put(
            f"sections/{section}/parts/{part}/notes/{step}:{pitch}", [step / 2, 0.5, pitch, 80]
        )
