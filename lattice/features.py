"""A feature: a window of voices, then a chain of seed maps or one symmetry form."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

import numpy as np

from lattice.maps import FORMS, SEEDS, Values
from lattice.space import Space, columns
from music.time import Ints

MAPS = SEEDS | FORMS
LONGEST_CHAIN = 3

# The chains that a person can read. Others, such as diff, sort, diff, are explored but not taught.
READABLE = (
    (),
    ("mod12",),
    ("diff",),
    ("sort",),
    ("order",),
    ("mod12", "sort"),
    ("diff", "mod12"),
    ("sort", "diff"),
)


@dataclass(frozen=True)
class Feature:
    """`Feature("SB", ("diff", "mod12"))` is the interval between the outer voices, less octaves."""

    voices: str
    maps: tuple[str, ...] = ()

    @property
    def id(self) -> str:
        return ".".join([self.voices, *self.maps])

    @property
    def form(self) -> str | None:
        return self.maps[0] if self.maps and self.maps[0] in FORMS else None

    @property
    def readable(self) -> bool:
        return self.maps in READABLE or self.form is not None

    @property
    def valid(self) -> bool:
        if self.form:
            return len(self.maps) == 1 and len(self.voices) > 1
        if len(self.maps) > LONGEST_CHAIN or "order" in self.maps[:-1]:
            return False
        width = len(self.voices)
        for before, name in zip((None, *self.maps), self.maps, strict=False):
            if name not in SEEDS or (name != "mod12" and width < 2) or name == before != "diff":
                return False
            width -= name == "diff"
        return True

    @property
    def ignores_octaves(self) -> bool:
        first = next((name for name in self.maps if name != "diff"), None)
        return first == "mod12" or first in FORMS

    @property
    def ignores_transposition(self) -> bool:
        return next((name for name in self.maps if name != "sort"), None) in ("diff", "order")

    def of(self, chords: Ints, voices: str) -> Values:
        """[value, chord], for chords whose columns are `voices`."""
        values: Values = chords.T[columns(self.voices, voices)].astype(np.int16, copy=False)
        for name in self.maps:
            values = MAPS[name](values)
        return values


def features(space: Space) -> Iterator[Feature]:
    """Every feature of a space. Of two that say the same, the plainer comes first."""
    chains = [chain for n in range(LONGEST_CHAIN + 1) for chain in product(SEEDS, repeat=n)]
    for maps in dict.fromkeys([*READABLE, *((form,) for form in FORMS), *chains]):
        yield from (f for window in space.windows if (f := Feature(window, maps)).valid)
