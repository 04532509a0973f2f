"""The teacher and student loop for sequences.

A table's gap is its log Bayes factor under a gamma prior on e^θ, which charges for sparse cells:
Σ lnΓ(O+a) − lnΓ(a) + a·ln a − (O+a)·ln(E+a) + E. Gaps mostly shrink as the student learns, so only
the table at the head of the queue is scored again.
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np

from lattice.arrays import CPU, Device
from lattice.partition import entropy
from lattice.rules.collection import FEW_SLICES, Collection
from lattice.rules.patterns import Pattern, granted
from lattice.rules.sequences.candidates import candidates, prohibitions
from lattice.rules.sequences.cells import voice_of
from lattice.rules.sequences.fitting import PRIOR, Goal, Voice
from lattice.rules.sequences.tables import Layout, Sample, TooLargeError
from lattice.rules.trace import Rule, Settings
from music.time import Floats

PATIENCE = 60  # tables scored in one step
CUED = 0.95  # the discount on a rule with a cue, so that the plain rule wins a near tie
DECISIVE = 20  # bits of evidence in all: enough that no one of thousands of tables has it by luck

Score = tuple[float, float]  # a table's gap, and its entropy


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
        self.granted = granted(collection, settings.n)
        self.searching = not any(rule.prohibition for rule in rules)
        self.patterns = candidates(
            collection.space, settings.n, settings.transitions, settings.cues
        )
        if self.granted:
            self.patterns = [p for p in self.patterns if p.target[0].maps != ("order",)]
        self.voices = {name: self._fit(name) for name in collection.voices}
        self._owners = np.array([voice_of(pattern) for pattern in self.patterns])
        self._cued = np.array([any(term.cue for term in p.given) for p in self.patterns])
        # For each table: its gap and entropy as last scored, and whether the gap is up to date.
        blank = np.repeat([np.inf, 0, 0], len(self.patterns))
        self.bookmark = blank if bookmark is None else bookmark.copy()
        self._gaps, self._entropies, self._current = np.split(self.bookmark, 3)

    def step(self) -> Rule | None:
        """Search for a moment, and teach the next rule if that finds it."""
        if self.searching and len(self.taught) < self.settings.rules:
            for _ in range(PATIENCE):
                if (at := self._head()) is None:
                    break
                if self._current[at]:
                    self._gaps[at] = 0
                    return self._teach(self.patterns[at])
                self._gaps[at], self._entropies[at] = self._score(self.patterns[at])
                self._current[at] = True
            else:
                return None
        self.searching = False
        for pattern in prohibitions(self.collection.space) if self.settings.transitions else ():
            if pattern not in self.taught:
                return self._teach(pattern)
        self.done = True
        return None

    def _head(self) -> int | None:
        """The widest gap: on the lowest stair of entropy that has one, for the paper's teacher."""
        decisive = DECISIVE / len(self.sample.rows)
        least = max(self.settings.least_gap, decisive)
        wide = (self._gaps > least) & (self._entropies <= self.settings.difficulty)
        if not wide.any():
            return None
        if self.settings.teacher == "staircase":
            stairs = np.maximum(np.ceil(self._entropies), 1)
            wide &= stairs == stairs[wide].min()
        merit = np.where(self._cued, CUED * self._gaps - decisive, self._gaps)
        return int(np.where(wide, merit, -np.inf).argmax())

    def _score(self, pattern: Pattern) -> Score:
        name = voice_of(pattern)
        known = _scores(self.collection.digest, self.device, self._rules_of(name))
        if pattern not in known:
            try:
                goal = Goal.of(Layout(pattern, self.sample), self.sample.among[self.collection])
                known[pattern] = _weigh(goal.counts, self.voices[name].expected(goal))
            except TooLargeError:
                known[pattern] = 0, 0
        return known[pattern]

    def _teach(self, pattern: Pattern) -> Rule:
        name, before, (gap, hardness) = voice_of(pattern), self._bits(), self._score(pattern)
        self.taught.append(pattern)
        self.voices[name] = self._fit(name)
        self._current[self._owners == name] = False
        rule = Rule(pattern.id, hardness, max(gap, 0), before - self._bits(), self._bits())
        if self.searching:
            return rule
        return replace(rule, prohibition=True, faint=len(self.sample.rows) < FEW_SLICES)

    def _fit(self, name: str) -> Voice:
        layouts = [Layout.of(pattern, self.sample) for pattern in self._rules_of(name)]
        goals = [Goal.of(layout, self.sample.among[self.collection]) for layout in layouts]
        return Voice(self.sample, name, goals, device=self.device)

    def _rules_of(self, name: str) -> tuple[Pattern, ...]:
        return tuple(pattern for pattern in self.granted + self.taught if voice_of(pattern) == name)

    def _bits(self) -> float:
        return sum(voice.bits for voice in self.voices.values())


def _weigh(observed: Floats, expected: Floats) -> Score:
    seen = observed > 0
    counts = observed[seen]
    values, cells = np.unique(counts + PRIOR, return_counts=True)
    ways = cells @ np.fromiter(map(math.lgamma, values.tolist()), float)
    gain = ways - len(counts) * math.lgamma(PRIOR) - (counts * np.log(expected[seen] + PRIOR)).sum()
    expected = expected[expected > 0.001]  # smaller cells add nothing that shows
    nats = gain + (expected - PRIOR * np.log1p(expected / PRIOR)).sum()
    gap = round(float(nats / counts.sum() / np.log(2)), 5)  # so that rounding errors break no ties
    return gap, max(entropy(counts) - entropy(observed.sum(axis=1)), 0)


@lru_cache(maxsize=96)
def _scores(digest: str, device: Device, taught: tuple[Pattern, ...]) -> dict[Pattern, Score]:
    """Those found so far for a voice with these rules. Teachers of each difficulty share them."""
    return {}
