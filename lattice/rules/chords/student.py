"""The student of single chords. It has no view on which chord follows which."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from music.time import Floats, Ints

from lattice import Space
from lattice.rules.chords.least_squares import lift_least_squares
from lattice.rules.chords.lifting import TINY, Distribution
from lattice.rules.chords.targets import Target
from lattice.rules.collection import Collection
from lattice.rules.counting import key_at
from lattice.rules.exercises import Allowed
from lattice.rules.patterns import Pattern
from lattice.rules.reconciling import Relaxed
from lattice.rules.sequences.cells import ORDER
from lattice.rules.trace import Settings

CLOSE_ENOUGH = 0.005  # too little to see or hear
DRAWS = 24  # for each chord of a passage
TRAVEL = 0.5  # the cost in bits of moving one voice a semitone
REPETITION = 6.0  # and of keeping all the note names of the chord before


class ChordStudent:
    def __init__(
        self, rules: Sequence[tuple[Collection, Pattern]], space: Space, settings: Settings
    ) -> None:
        self.space, self.sources = space, [collection for collection, _ in rules]
        self.targets = [Target.of(pattern, collection, space) for collection, pattern in rules]
        self.chances = Distribution(space)
        kept = self.targets
        if settings.deviation or len(set(self.sources)) > 1:
            self.targets = [rule.bent(settings.deviation, settings.seed) for rule in self.targets]
            self.chances.reconcile(self.targets)
            kept = [Target(r.pattern, r.partition, h) for r, h in self._held]
        elif settings.lifting == "shannon":
            self.chances.lift({rule: np.zeros_like(rule.shares) for rule in kept}, CLOSE_ENOUGH)
        if settings.lifting == "least-squares":
            lift_least_squares(self.chances, kept)

    def misses(self) -> list[Relaxed]:
        found = []
        for source, (rule, held) in zip(self.sources, self._held, strict=True):
            off = np.abs(rule.shares - held)
            at, distance = int(off.argmax()), float(off.sum() / 2)
            cell = key_at(rule.codes, at), float(rule.shares[at]), float(held[at])
            found.append(Relaxed(rule.pattern.id, source.name, distance, "", *cell))
        return found

    def surprise(self, music: Collection) -> Floats:
        places, mass = self.space.places(music.pitch), self.chances.mass
        bits = np.empty(places.shape)
        for voice in reversed([voice for voice in ORDER if voice in self.space.voices]):
            (axis,) = self.space.axes(voice)
            without = mass.sum(axis=axis, keepdims=True)
            note, any_note = (m[tuple((places % m.shape).T)] + TINY for m in (mass, without))
            bits[:, axis], mass = np.log2(any_note / note), without
        return bits

    def fill(self, music: Collection, allowed: Allowed, random: np.random.Generator) -> Ints:
        """Draw some chords for each slice, and take the likeliest smooth path through them."""
        draws = self._draw(allowed, random)  # [slice, draw, voice]
        bits = -np.log2(self.chances.mass[tuple(draws.T)].T + TINY)
        names = np.bitwise_or.reduce(1 << (draws + self.space.lowest) % 12, axis=2)
        cost, origins = bits[0], []
        for at in range(1, len(draws)):
            travel = np.abs(draws[at][:, None] - draws[at - 1]).sum(axis=2)
            paths = cost + TRAVEL * travel + REPETITION * (names[at][:, None] == names[at - 1])
            origins.append(paths.argmin(axis=1))
            cost = paths.min(axis=1) + bits[at]
        path = [int(cost.argmin())]
        for origin in reversed(origins):
            path.append(origin[path[-1]])
        return draws[np.arange(len(draws)), path[::-1]]

    def _draw(self, allowed: Allowed, random: np.random.Generator) -> Ints:
        kinds, kind = np.unique(np.hstack(allowed), axis=0, return_inverse=True)
        draws = np.empty((len(kind), DRAWS, len(allowed)), dtype=np.int64)
        for at in range(len(kinds)):
            slices = np.flatnonzero(kind == at)
            notes = [np.flatnonzero(voice[slices[0]]) for voice in allowed]
            mass = self.chances.mass
            for axis, some in enumerate(notes):
                mass = mass if len(some) == mass.shape[axis] else mass.take(some, axis)
            totals = (mass + TINY).cumsum(dtype=np.float64)
            drawn = totals.searchsorted(random.random((len(slices), DRAWS)) * totals[-1])
            for axis, index in enumerate(np.unravel_index(drawn, mass.shape)):
                draws[slices, :, axis] = notes[axis][index]
        return draws

    @cached_property
    def _held(self) -> list[tuple[Target, Floats]]:
        held = self.chances.shares([rule.partition for rule in self.targets])
        return list(zip(self.targets, held, strict=True))
