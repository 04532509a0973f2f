"""Chords: a root and a quality that hold for a stretch of time."""

from dataclasses import dataclass
from typing import NamedTuple

from music.pitch import Key, name


class Quality(NamedTuple):
    suffix: str
    intervals: tuple[int, ...]  # semitones above the root: root, third, fifth, then any other


# The keys are MusicXML's names for kinds of chord.
QUALITIES = {
    "major": Quality("", (0, 4, 7)),
    "minor": Quality("m", (0, 3, 7)),
    "diminished": Quality("dim", (0, 3, 6)),
    "augmented": Quality("aug", (0, 4, 8)),
    "suspended-second": Quality("sus2", (0, 2, 7)),
    "suspended-fourth": Quality("sus4", (0, 5, 7)),
    "dominant": Quality("7", (0, 4, 7, 10)),
    "major-seventh": Quality("maj7", (0, 4, 7, 11)),
    "minor-seventh": Quality("m7", (0, 3, 7, 10)),
    "half-diminished": Quality("m7♭5", (0, 3, 6, 10)),
    "diminished-seventh": Quality("dim7", (0, 3, 6, 9)),
    "major-sixth": Quality("6", (0, 4, 7, 9)),
    "minor-sixth": Quality("m6", (0, 3, 7, 9)),
}


@dataclass(frozen=True)
class Chord:
    """A chord from `start` to `end`. `root` and `bass` are pitch classes."""

    start: int
    end: int
    root: int
    quality: str
    bass: int | None = None  # only where a symbol names it, as in C/G

    def __post_init__(self) -> None:
        if self.quality not in QUALITIES:
            raise ValueError(f"{self.quality!r} is not a chord quality")

    @property
    def pitch_classes(self) -> tuple[int, ...]:
        return tuple((self.root + step) % 12 for step in QUALITIES[self.quality].intervals)

    def spell_root(self, key: Key) -> int:
        """A major chord on a sharp note far from the key is a flat one: A♭ in C, and not G♯."""
        spelling = key.spell(self.root)
        far = spelling - key.fifths > 6 and QUALITIES[self.quality].intervals[1] == 4
        return spelling - 12 * far

    def symbol(self, key: Key) -> str:
        """The chord as a lead sheet in `key` would print it, such as "B♭7/D"."""
        slash = "" if self.bass in (None, self.root) else f"/{name(key.spell(self.bass or 0))}"
        return name(self.spell_root(key)) + QUALITIES[self.quality].suffix + slash
