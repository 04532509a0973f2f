"""The teacher and student loop for single chords."""

from collections.abc import Sequence

import numpy as np

from lattice import Feature, Lattice
from lattice.arrays import CPU, Device
from lattice.features import features
from lattice.memory import remembered
from lattice.partition import entropy
from lattice.rules.chords.evidence import could_be_chance
from lattice.rules.chords.least_squares import lift_least_squares
from lattice.rules.chords.lifting import TINY, Distribution, Scales
from lattice.rules.chords.targets import Target, census
from lattice.rules.collection import Collection
from lattice.rules.patterns import Pattern, Term, granted
from lattice.rules.trace import Rule, Settings
from music.time import Floats

# In a collection this large, chance moves a histogram too little to mislead. So a rule that chance
# might explain is taught, and marked as faint. In a smaller one it is withheld.
PLENTY_OF_SLICES, PLENTY_OF_PIECES = 15_000, 200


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
        self.hardness = syllabus(collection)
        self.untaught = [r for r, bits in self.hardness.items() if bits <= settings.difficulty]
        self.scales: Scales = {}  # of the rules in force
        self.granted = granted(collection, n=1)
        by_pattern = {target.pattern: target for target in self.hardness}
        for pattern in [*self.granted, *(rule.pattern for rule in rules)]:
            self._put_in_force(by_pattern[pattern])
        if bookmark is not None and rules:
            cuts = np.cumsum([len(logs) for logs in self.scales.values()])[:-1]
            self.scales = dict(zip(self.scales, np.split(bookmark, cuts), strict=True))
        if self.scales:
            self._lift(moving=not rules)

    @property
    def bookmark(self) -> Floats:
        return np.concatenate([[], *self.scales.values()])

    def step(self) -> Rule | None:
        """Teach the next rule, or find that there is none."""
        if self.taught >= self.settings.rules or not (choice := self._choose()):
            self.done = True
            return None
        target, gap, faint = choice
        places, shares = census(self.collection, self.collection.space)
        before = self.student.bits(places, shares)
        retired = self._put_in_force(target)
        self._lift()
        self.taught += 1
        bits, hardness = self.student.bits(places, shares), self.hardness[target]
        kl = max(bits - entropy(shares), 0.0)
        faint |= bits >= before  # least squares can lose more on some chords than it gains
        return Rule(target.pattern.id, hardness, gap, before - bits, bits, kl, retired, faint=faint)

    def _choose(self) -> tuple[Target, float, bool] | None:
        """The next rule, its gap and whether it is faint."""
        music, hardness = self.collection, self.hardness
        plenty = len(music.fresh) >= PLENTY_OF_SLICES and len(music.pieces) >= PLENTY_OF_PIECES
        gaps = scan(self.student, self.untaught)

        def rank(rule: Target) -> tuple[float, float]:
            gap = round(gaps[rule][0], 5)  # so that rounding errors break no ties
            if self.settings.teacher == "staircase":
                return -max(np.ceil(hardness[rule]), 1), gap
            return gap / (1 + hardness[rule]), 0

        for rule in sorted(gaps, key=rank, reverse=True):
            gap, held = gaps[rule]
            if gap > self.settings.least_gap:
                faint = could_be_chance(rule.partition, music, held, gap)
                if plenty or not faint:
                    return rule, gap, faint
        return None

    def _put_in_force(self, target: Target) -> tuple[str, ...]:
        """Returns the ids of the rules that it retires."""

        def implied(other: Target) -> bool:
            return self.lattice.below(_feature(other), _feature(target))

        gone = (old.pattern for old in self.scales if implied(old))
        retired = tuple(pattern.id for pattern in gone if pattern not in self.granted)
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


def scan(student: Distribution, rules: Sequence[Target]) -> dict[Target, tuple[float, Floats]]:
    """For each rule, KL(rule ‖ student) and the student's histogram."""
    histograms = student.shares([rule.partition for rule in rules])
    return {
        rule: (float((rule.shares * np.log2(rule.shares / np.maximum(held, TINY))).sum()), held)
        for rule, held in zip(rules, histograms, strict=True)
    }


@remembered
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
