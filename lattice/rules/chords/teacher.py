"""The teacher and student loop for single chords."""

from collections.abc import Iterator, Sequence

import numpy as np

from lattice import Feature, Lattice
from lattice.arrays import CPU, Device
from lattice.features import features
from lattice.partition import entropy, number
from lattice.rules.chords.lifting import TINY, Distribution
from lattice.rules.chords.targets import target
from lattice.rules.collection import Collection
from lattice.rules.trace import Rule, Settings
from music.time import Floats

# Half a cell's mean G statistic, E[O ln(O/m)], where its count O is Poisson with mean m.
_MEANS = np.array([0, 0.001, 0.01, 0.03, 0.1, 0.2, 0.5, 1, 2, 5, 20])
_NOISE = np.array([0, 0.007, 0.046, 0.106, 0.237, 0.349, 0.503, 0.573, 0.570, 0.523, 0.5])


class Lesson:
    """A collection, its student, and the rules that are in force."""

    def __init__(self, collection: Collection, settings: Settings, device: Device = CPU) -> None:
        self.collection, self.settings, self.space = collection, settings, collection.space
        self.lattice = Lattice.of(self.space)
        self.student = Distribution(self.space, device)
        self.in_force: list[Feature] = []
        self.chords = self.space.places(collection.pitch) + self.space.lowest
        self.entropies = {f: self._entropy(f) for f in features(self.space) if f.readable}
        easy = [f for f, bits in self.entropies.items() if bits <= settings.difficulty]
        self.untaught = list(self.lattice.distinct(easy))

    def gaps(self) -> dict[Feature, float]:
        """One scan: KL(rule ‖ student) for each untaught rule. It is 0 where luck explains it."""
        gaps = {}
        for feature, held in zip(self.untaught, self.student.shares(self.untaught), strict=True):
            wanted = target(feature, self.collection, self.space).shares
            gap = float(wanted @ np.log2(wanted / np.maximum(held, TINY)))
            gaps[feature] = gap if gap > _luck(held, len(self.collection)) else 0.0
        return gaps

    def choose(self, gaps: dict[Feature, float]) -> Feature | None:
        wide = [feature for feature, gap in gaps.items() if gap > self.settings.least_gap]
        return max(
            wide, key=lambda f: rank(gaps[f], self.entropies[f], self.settings), default=None
        )

    def teach(self, feature: Feature) -> list[Feature]:
        """Put a rule in force, and return those that it retires."""
        retired = [old for old in self.in_force if self.lattice.below(old, feature)]
        self.in_force = [*(old for old in self.in_force if old not in retired), feature]
        self.untaught = [other for other in self.untaught if not self.lattice.below(other, feature)]
        targets = [target(rule, self.collection, self.space) for rule in self.in_force]
        if self.settings.lifting == "shannon":
            self.student.lift(targets)
        else:
            self.student.lift_least_squares(targets)
        return retired

    def _entropy(self, feature: Feature) -> float:
        return entropy(np.bincount(number(feature.of(self.chords, self.space.voices))))


def rank(gap: float, bits: float, settings: Settings) -> tuple[float, float]:
    """The paper's teacher takes the widest gap under a cap that rises a bit at a time."""
    gap = round(gap, 6)  # so that rounding errors do not decide between equals
    if settings.teacher == "staircase":
        return -max(np.ceil(bits), 1), gap
    return gap / (1 + bits), 0


def learn_chords(
    collection: Collection, settings: Settings, known: Sequence[Rule], device: Device
) -> Iterator[Rule]:
    lesson = Lesson(collection, settings, device)
    for rule in known:  # replayed step by step, so that the student is just as it was
        lesson.teach(rule.pattern.target[0].feature)
    floor = lesson.entropies[Feature(collection.voices)]
    bits = lesson.student.bits(lesson.chords)
    for _ in range(len(known), settings.rules):
        gaps = lesson.gaps()
        if (feature := lesson.choose(gaps)) is None:
            return
        retired = tuple(old.id for old in lesson.teach(feature))
        before, bits = bits, lesson.student.bits(lesson.chords)
        hardness, kl = lesson.entropies[feature], max(bits - floor, 0.0)
        yield Rule(feature.id, hardness, gaps[feature], before - bits, bits, kl, retired)


def _luck(shares: Floats, count: int) -> float:
    """A gap that `count` chords drawn from the student itself would hardly ever exceed."""
    mean = float(np.interp(shares * count, _MEANS, _NOISE).sum())
    return float((mean + 4 * mean**0.5) / count / np.log(2))
