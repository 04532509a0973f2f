"""The teacher and student loop for sequences.

A table's gap is its log Bayes factor under a gamma prior on e^θ, which charges for sparse cells:
Σ lnΓ(O+a) − lnΓ(a) + a·ln a − (O+a)·ln(E+a) + E. Gaps mostly shrink as the student learns, so only
the table at the head of the queue is scored again.
"""

from collections.abc import Sequence

import numpy as np
from music.time import Floats

from lattice.arrays import CPU, Device
from lattice.rules.collection import Collection
from lattice.rules.counting import Counts
from lattice.rules.patterns import Pattern
from lattice.rules.sequences.candidates import candidates, prohibitions
from lattice.rules.sequences.cells import voice_of
from lattice.rules.sequences.fitting import PRIOR, Goal, Voice
from lattice.rules.sequences.tables import Layout, Sample, TooLargeError
from lattice.rules.trace import Rule, Settings

PATIENCE = 60  # tables scored in one step
DECISIVE = 20  # bits of evidence in all: enough that no one of thousands of tables has it by luck


class SequenceLesson:
    """Goes on after `rules`, from the bookmark that the last step left."""

    def __init__(
        self,
        collection: Collection,
        settings: Settings,
        rules: Sequence[Rule] = (),
        bookmark: Floats | None = None,
        device: Device = CPU,
    ) -> None:
        self.collection, self.settings, self.device = collection, settings, device
        self.sample, self.done = Sample.of(collection), False
        self.taught = [rule.pattern for rule in rules]
        self.searching = not any(rule.prohibition for rule in rules)
        self.patterns = candidates(
            collection.space, settings.n, settings.transitions, settings.cues
        )
        self.voices = {name: self._fit(name) for name in collection.voices}
        self._owners = np.array([voice_of(pattern) for pattern in self.patterns])
        # For each table: its last gap, whether that is up to date, and its entropy once known.
        blank = np.repeat([np.inf, 0, 0], len(self.patterns))
        self.bookmark = blank if bookmark is None else bookmark.copy()
        self._gaps, self._current, self._entropies = self.bookmark.reshape(3, -1)

    def step(self) -> Rule | None:
        """Search for a moment, and teach the next rule if that finds it."""
        if self.searching and len(self.taught) < self.settings.rules:
            for _ in range(PATIENCE):
                if (at := self._head()) is None:
                    break
                if not self._current[at]:
                    self._gaps[at], self._current[at] = self._gap(self.patterns[at]), True
                elif not self._entropies[at]:
                    self._entropies[at] = self._entropy(self.patterns[at]) or np.finfo(float).tiny
                else:
                    gap, self._gaps[at] = float(self._gaps[at]), 0
                    return self._teach(self.patterns[at], gap)
            else:
                return None
        self.searching = False
        for pattern in prohibitions(self.collection.space) if self.settings.transitions else ():
            if pattern not in self.taught:
                return self._teach(pattern, max(self._gap(pattern), 0))
        self.done = True
        return None

    def _head(self) -> int | None:
        """The widest gap: on the lowest stair of entropy that has one, for the paper's teacher."""
        least = max(self.settings.least_gap, DECISIVE / len(self.sample.rows))
        wide = (self._gaps > least) & (self._entropies <= self.settings.difficulty)
        if not wide.any():
            return None
        if self.settings.teacher == "staircase":
            stairs = np.maximum(np.ceil(self._entropies), 1)
            wide &= stairs == stairs[wide].min()
        return int(np.where(wide, self._gaps, 0).argmax())

    def _gap(self, pattern: Pattern) -> float:
        from scipy.special import gammaln

        try:
            goal = Goal.of(Layout(pattern, self.sample), self.sample.among[self.collection])
        except TooLargeError:
            return 0.0
        expected = self.voices[voice_of(pattern)].expected(goal)
        seen = goal.counts > 0
        counts = goal.counts[seen]
        gain = gammaln(counts + PRIOR) - gammaln(PRIOR) - counts * np.log(expected[seen] + PRIOR)
        expected = expected[expected > 0.001]  # smaller cells add nothing that shows
        nats = gain.sum() + (expected - PRIOR * np.log1p(expected / PRIOR)).sum()
        return round(float(nats / len(self.sample.rows) / np.log(2)), 5)

    def _entropy(self, pattern: Pattern) -> float:
        return Counts.of(self.collection, pattern).entropy

    def _teach(self, pattern: Pattern, gap: float) -> Rule:
        name, before = voice_of(pattern), self._bits()
        self.taught.append(pattern)
        self.voices[name] = self._fit(name)
        self._current[self._owners == name] = False
        bits, faint = self._bits(), gap * len(self.sample.rows) < DECISIVE
        hardness, added = self._entropy(pattern), not self.searching
        return Rule(pattern.id, hardness, gap, before - bits, bits, prohibition=added, faint=faint)

    def _fit(self, name: str) -> Voice:
        layouts = [Layout.of(p, self.sample) for p in self.taught if voice_of(p) == name]
        goals = [Goal.of(layout, self.sample.among[self.collection]) for layout in layouts]
        return Voice(self.sample, name, goals, device=self.device)

    def _bits(self) -> float:
        return sum(voice.bits for voice in self.voices.values())
