"""The teacher and student loop for single chords."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from music.time import Floats

from lattice import Feature, Lattice
from lattice.arrays import CPU, Device
from lattice.features import features
from lattice.partition import entropy, number
from lattice.rules.chords.least_squares import lift_least_squares
from lattice.rules.chords.lifting import TINY, Distribution, Scales
from lattice.rules.chords.targets import Target
from lattice.rules.collection import Collection
from lattice.rules.patterns import Pattern, Term
from lattice.rules.trace import Rule, Settings

# With this many chords, luck moves a histogram too little to mislead. So a rule that it might
# explain is taught, and marked as faint. With fewer, such a rule is withheld.
PLENTY = 15_000

# E[O ln(O/m)], half the mean G statistic of a cell whose count O is Poisson with mean m.
_MEANS = np.array([0, 0.001, 0.01, 0.03, 0.1, 0.2, 0.5, 1, 2, 5, 20])
_NOISE = np.array([0, 0.007, 0.046, 0.106, 0.237, 0.349, 0.503, 0.573, 0.570, 0.523, 0.5])


class ChordLesson:
    """Goes on after `rules`, from the bookmark that the last of them left."""

    def __init__(
        self,
        collection: Collection,
        settings: Settings,
        rules: Sequence[Rule] = (),
        bookmark: Floats | None = None,
        device: Device = CPU,
    ) -> None:
        self.collection, self.settings, self.taught = collection, settings, len(rules)
        self.lattice = Lattice.of(collection.space)
        self.student = Distribution(collection.space, device)
        self.done = False
        self.untaught = [
            r for r, bits in syllabus(collection).items() if bits <= settings.difficulty
        ]
        self.scales: Scales = {}  # of the rules in force
        by_id = {target.pattern.id: target for target in self.untaught}
        for rule in rules:
            self._put_in_force(by_id[rule.id])
        if bookmark is not None and rules:
            cuts = np.cumsum([len(logs) for logs in self.scales.values()])[:-1]
            self.scales = dict(zip(self.scales, np.split(bookmark, cuts), strict=True))
            self._lift(moving=False)
        places = collection.space.places(collection.pitch)
        self._floor = entropy(np.bincount(number(places.T)))  # no student can do with fewer bits

    @property
    def bookmark(self) -> Floats:
        return np.concatenate([[], *self.scales.values()])

    def scan(self) -> list[tuple[float, Floats]]:
        """For each untaught rule, KL(rule ‖ student) and the student's histogram."""
        held = self.student.shares([rule.partition for rule in self.untaught])
        return [
            (float(rule.shares @ np.log2(rule.shares / np.maximum(shares, TINY))), shares)
            for rule, shares in zip(self.untaught, held, strict=True)
        ]

    def step(self) -> Rule | None:
        """Teach the next rule, or find that there is none."""
        if self.taught >= self.settings.rules or not (choice := self._choose()):
            self.done = True
            return None
        target, gap, faint = choice
        before = self.student.bits(self.collection.pitch)
        retired = self._put_in_force(target)
        self._lift()
        self.taught += 1
        bits, hardness = self.student.bits(self.collection.pitch), syllabus(self.collection)[target]
        kl = max(bits - self._floor, 0.0)
        return Rule(target.pattern.id, hardness, gap, before - bits, bits, kl, retired, faint=faint)

    def _choose(self) -> tuple[Target, float, bool] | None:
        count, hardness = len(self.collection.fresh), syllabus(self.collection)
        choices = []
        for rule, (gap, held) in zip(self.untaught, self.scan(), strict=True):
            faint = gap <= _luck(held, count)
            if gap > self.settings.least_gap and (count >= PLENTY or not faint):
                choices.append((rule, gap, faint))

        def rank(choice: tuple[Target, float, bool]) -> tuple[float, float]:
            gap, bits = round(choice[1], 5), hardness[choice[0]]  # rounding errors break no ties
            if self.settings.teacher == "staircase":
                return -max(np.ceil(bits), 1), gap
            return gap / (1 + bits), 0

        return max(choices, key=rank, default=None)

    def _put_in_force(self, target: Target) -> tuple[str, ...]:
        """Returns the ids of the rules that it retires."""

        def implied(other: Target) -> bool:
            return self.lattice.below(_feature(other), _feature(target))

        retired = tuple(old.pattern.id for old in self.scales if implied(old))
        self.scales = {old: logs for old, logs in self.scales.items() if not implied(old)}
        self.scales[target] = np.zeros_like(target.shares)
        self.untaught = [other for other in self.untaught if not implied(other)]
        return retired

    def _lift(self, moving: bool = True) -> None:
        if self.settings.lifting == "least-squares":
            lift_least_squares(self.student, list(self.scales))
        elif moving:
            self.scales = self.student.lift(self.scales)
        else:
            self.student.restore(self.scales)


@lru_cache(maxsize=4)
def syllabus(collection: Collection) -> dict[Target, float]:
    """Each readable partition as a rule, with its entropy."""
    space = collection.space
    # The partitions that keep every note of four voices are far too hard, and slow to build.
    readable = [f for f in features(space) if f.readable and (len(f.voices) < 4 or _folds(f))]
    patterns = (Pattern((Term(f.voices, f.maps),)) for f in Lattice.of(space).distinct(readable))
    targets = (Target.of(pattern, collection, space) for pattern in patterns)
    return {target: entropy(target.observed) for target in targets}


def _folds(feature: Feature) -> bool:
    return feature.ignores_octaves or feature.ignores_transposition


def _feature(target: Target) -> Feature:
    return target.pattern.target[0].feature


def _luck(shares: Floats, count: int) -> float:
    """A gap that `count` chords drawn from the student itself would hardly ever exceed."""
    mean = float(np.interp(shares * count, _MEANS, _NOISE).sum())
    return float((mean + 4 * mean**0.5 + 2) / count / np.log(2))
