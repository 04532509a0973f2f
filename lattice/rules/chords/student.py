"""The student of single chords. It has no view on which chord follows which."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from lattice import Space
from lattice.rules.chords.least_squares import lift_least_squares
from lattice.rules.chords.lifting import TINY, Distribution
from lattice.rules.chords.targets import Target
from lattice.rules.collection import Collection
from lattice.rules.counting import key_at
from lattice.rules.exercises import Exercise
from lattice.rules.patterns import Pattern
from lattice.rules.reconciling import Relaxed
from lattice.rules.sequences.cells import ORDER, Slices
from lattice.rules.trace import Settings
from music.time import Floats, Ints

CLOSE_ENOUGH = 0.01  # too little to see or hear
QUICK_STEPS = 25  # of least squares, which leaves each rule within about 0.03
DRAWS = 16  # for each chord of a passage
TRAVEL = 0.3  # the cost in bits of moving one voice a semitone
REPETITION = 6.0  # and of keeping all the note names of the chord before


class ChordStudent:
    def __init__(
        self, rules: Sequence[tuple[Collection, Pattern]], space: Space, settings: Settings
    ) -> None:
        self.space, self.sources = space, [collection for collection, _ in rules]
        self.targets = [Target.of(pattern, collection, space) for collection, pattern in rules]
        self.lifted = Distribution(space)
        kept = self.targets
        if settings.deviation or len(set(self.sources)) > 1:
            self.targets = [rule.bent(settings.deviation, settings.seed) for rule in self.targets]
            self.lifted.reconcile(self.targets)
            kept = [Target(r.pattern, r.partition, h) for r, h in self._held]
        elif settings.lifting == "shannon":
            self.lifted.lift({rule: np.zeros_like(rule.shares) for rule in kept}, CLOSE_ENOUGH)
        if settings.lifting == "least-squares":
            lift_least_squares(self.lifted, kept, QUICK_STEPS)

    def misses(self) -> list[Relaxed]:
        found = []
        for source, (rule, held) in zip(self.sources, self._held, strict=True):
            off = np.abs(rule.shares - held)
            at, distance = int(off.argmax()), float(off.sum() / 2)
            cell = key_at(rule.codes, at), float(rule.shares[at]), float(held[at])
            found.append(Relaxed(rule.pattern.id, source.name, distance, "", *cell))
        return found

    def chances(self, music: Collection, voice: str) -> Floats:
        return self.odds(Slices(self.space, music), voice, np.arange(len(music)))

    def odds(self, slices: Slices, voice: str, rows: Ints) -> Floats:
        (axis,), mass = self.space.axes(voice), self._so_far[voice]
        places = list((slices.places[:, rows].T % mass.shape).T[:, :, None])
        places[axis] = np.arange(mass.shape[axis]) + 0 * places[axis]
        odds = mass[tuple(places)].astype(np.float64) + TINY
        return np.asarray(odds / odds.sum(axis=1, keepdims=True))

    def fill(self, exercise: Exercise, random: np.random.Generator) -> Ints:
        """Draw some chords for each slice, and take the likeliest smooth path through them."""
        draws = self._draw(exercise.allowed, random)  # [slice, draw, voice]
        bits = -np.log2(self.lifted.mass[tuple(draws.T)].T + TINY)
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

    def _draw(self, allowed: list[NDArray[np.bool_]], random: np.random.Generator) -> Ints:
        kinds, kind = np.unique(np.hstack(allowed), axis=0, return_inverse=True)
        draws = np.empty((len(kind), DRAWS, len(allowed)), dtype=np.int64)
        for at in range(len(kinds)):
            slices = np.flatnonzero(kind == at)
            notes = [np.flatnonzero(voice[slices[0]]) for voice in allowed]
            mass = self.lifted.mass
            for axis, some in enumerate(notes):
                mass = mass if len(some) == mass.shape[axis] else mass.take(some, axis)
            totals = (mass + TINY).cumsum(dtype=np.float64)
            drawn = totals.searchsorted(random.random((len(slices), DRAWS)) * totals[-1])
            for axis, index in enumerate(np.unravel_index(drawn, mass.shape)):
                draws[slices, :, axis] = notes[axis][index]
        return draws

    @cached_property
    def _so_far(self) -> dict[str, NDArray[np.floating]]:
        """For each voice, the mass with the voices that are picked after it summed away."""
        mass, masses = self.lifted.mass, {}
        for voice in filter(self.space.voices.__contains__, reversed(ORDER)):
            masses[voice] = mass
            mass = mass.sum(self.space.voices.index(voice), keepdims=True)
        return masses

    @cached_property
    def _held(self) -> list[tuple[Target, Floats]]:
        held = self.lifted.shares([rule.partition for rule in self.targets])
        return list(zip(self.targets, held, strict=True))
