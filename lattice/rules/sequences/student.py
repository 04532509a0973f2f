"""The student of sequences. It writes one note at a time, in many drafts at once."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from music.time import Floats, Ints

from lattice.rules.collection import Collection
from lattice.rules.counting import key_at
from lattice.rules.exercises import Allowed
from lattice.rules.patterns import UNKNOWN, Pattern
from lattice.rules.reconciling import Relaxed, paces
from lattice.rules.sequences.cells import ORDER, Slices, voice_of
from lattice.rules.sequences.fitting import PRIOR, SWEEPS, Goal, Voice
from lattice.rules.sequences.tables import Layout, Sample, Table, as_table, chances
from lattice.rules.trace import Settings

DRAFTS = 32
CARE = 1.3  # chances are raised to this power, which makes slips rarer than in a plain draw
MIXING_SWEEPS = 12

Taught = tuple[tuple[Collection, Pattern], ...]


class SequenceStudent:
    def __init__(self, rules: Taught, sources: Sequence[Collection], settings: Settings) -> None:
        sample = Sample.of(*sources)
        self.space = sample.music.space
        bend = settings.deviation, settings.seed if settings.deviation else 0
        self.tables: dict[str, list[Table]] = {}
        self._misses: list[Relaxed] = []
        for name in filter(self.space.voices.__contains__, ORDER):
            own = tuple(rule for rule in rules if voice_of(as_table(rule[1])) == name)
            self.tables[name], misses = _fit(sample, name, own, *bend)
            self._misses += misses

    def misses(self) -> list[Relaxed]:
        return self._misses

    def surprise(self, music: Collection) -> Floats:
        slices, rows = Slices(self.space, music), np.arange(len(music))
        written = [
            chances(self.tables[name], slices, name, rows)[rows, line]
            for name, line in slices.lines.items()
        ]
        return -np.log2(np.stack(written, axis=1))

    def fill(self, music: Collection, allowed: Allowed, random: np.random.Generator) -> Ints:
        """Drafts that lead well to the notes allowed are copied over those that do not."""
        slices, starts = Slices(self.space, music, DRAFTS), np.arange(DRAFTS) * len(music)
        drafts = slices.places.reshape(-1, DRAFTS, len(music))
        bits = np.zeros(DRAFTS)
        for at in range(len(music)):
            for name, tables in self.tables.items():
                axis = self.space.voices.index(name)
                odds = chances(tables, slices, name, starts + at) ** CARE
                odds /= odds.sum(axis=1, keepdims=True)
                if not (notes := allowed[axis][at]).all():
                    odds = (odds + 1e-100) * notes
                    heirs = _draw(odds.sum(axis=1)[None], (np.arange(DRAFTS) + 0.5) / DRAFTS)
                    drafts[:], odds, bits = drafts[:, heirs], odds[heirs], bits[heirs]
                drafts[axis, :, at] = drawn = _draw(odds, random.random(DRAFTS))
                bits -= np.log2(odds[np.arange(DRAFTS), drawn])
        return np.asarray(drafts[:, bits.argmin()].T)


@lru_cache(maxsize=64)
def _fit(
    sample: Sample, name: str, rules: Taught, deviation: float, seed: int
) -> tuple[list[Table], list[Relaxed]]:
    goals = [Goal.of(Layout.of(as_table(p), sample), sample.among[source]) for source, p in rules]
    mixed = len(sample.among) > 1
    if not deviation and not mixed:
        return Voice(sample, name, goals).tables, []
    goals = [goal.bent(p.id, deviation, seed) for goal, (_, p) in zip(goals, rules, strict=True)]
    voice = Voice(sample, name, goals, paces(MIXING_SWEEPS if mixed else SWEEPS))
    misses = [_miss(sample, voice, goal, *rule) for goal, rule in zip(goals, rules, strict=True)]
    return voice.tables, misses


def _miss(sample: Sample, voice: Voice, goal: Goal, source: Collection, rule: Pattern) -> Relaxed:
    layout, wanted, got = goal.layout, goal.counts, voice.expected(goal)
    # What the prior holds back in rare cells is no contradiction.
    off = np.minimum(abs(wanted - got), abs(wanted - got - PRIOR * (voice.weights[goal] - 1)))
    codes = [term.codes(sample.collection)[layout.examples] for term in layout.pattern.given]
    given = np.array(codes, dtype=np.int64).reshape(-1, len(wanted))
    off[(given == UNKNOWN).any(axis=0)] = off[:, (layout.codes == UNKNOWN).any(axis=0)] = 0
    context, cell = map(int, np.unravel_index(off.argmax(), off.shape))
    keys = key_at(given, context), key_at(layout.codes, cell)
    shares = (float(c[context, cell] / max(wanted[context].sum(), 1)) for c in (wanted, got))
    return Relaxed(rule.id, source.name, float(off.sum() / 2 / wanted.sum()), *keys, *shares)


def _draw(odds: Floats, luck: Floats) -> Ints:
    totals = odds.cumsum(axis=1)
    return np.asarray((totals <= luck[:, None] * totals[:, -1:]).sum(axis=1))
