"""The student of sequences. It writes one note at a time, in many drafts at once."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product

import numpy as np

from lattice.memory import remembered
from lattice.rules.collection import Collection
from lattice.rules.counting import key_at
from lattice.rules.exercises import EITHER, STAY, Exercise
from lattice.rules.patterns import UNKNOWN, Pattern
from lattice.rules.reconciling import Relaxed, paces
from lattice.rules.sequences.cells import ORDER, Slices, voice_of
from lattice.rules.sequences.fitting import PRIOR, Goal, Voice
from lattice.rules.sequences.tables import Layout, Sample, Table, as_table, chances
from lattice.rules.trace import Settings
from music.time import Floats, Ints

DRAFTS = 48
CARE = 1.3  # chances are raised to this power, which makes slips rarer than in a plain draw
BENDING_SWEEPS, MIXING_SWEEPS = 3, 12  # a knob must answer at once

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

    def chances(self, music: Collection, voice: str) -> Floats:
        return self.odds(Slices(self.space, music), voice, np.arange(len(music)))

    def odds(self, slices: Slices, voice: str, rows: Ints) -> Floats:
        return chances(self.tables[voice], slices, voice, rows)

    def fill(self, exercise: Exercise, random: np.random.Generator) -> Ints:
        """Sequential Monte Carlo: drafts that suit the exercise are copied over the others."""
        length, each = len(exercise.music), np.arange(DRAFTS)
        slices = Slices(self.space, exercise.music, DRAFTS)
        drafts = slices.places.reshape(-1, DRAFTS, length)  # [voice, draft, slice]
        bits = np.zeros(DRAFTS)
        strict = {name: list(map(_stricter, own)) for name, own in self.tables.items()}
        for at, (name, tables) in product(range(length), strict.items()):
            axis, rows = self.space.voices.index(name), each * length + at
            odds = (chances(tables, slices, name, rows) ** CARE + 1e-100) * exercise.allowed[axis][
                at
            ]
            if (motion := exercise.motion[at, axis]) != EITHER:
                stays = slices.notes[name] == drafts[axis, :, at - 1, None]
                odds *= stays == (motion == STAY)
            heirs = _draw(odds.sum(axis=1)[None], (each + 0.5) / DRAFTS)
            drafts[:], odds = drafts[:, heirs], odds[heirs]
            drafts[axis, :, at] = drawn = _draw(odds, random.random(DRAFTS))
            bits = bits[heirs] - np.log2(odds[each, drawn])
        return np.asarray(drafts[:, bits.argmin()].T)


@remembered
def _fit(
    sample: Sample, name: str, rules: Taught, deviation: float, seed: int
) -> tuple[list[Table], list[Relaxed]]:
    goals = [Goal.of(Layout.of(as_table(p), sample), sample.among[source]) for source, p in rules]
    mixed = len(sample.among) > 1
    if not deviation and not mixed:
        return Voice(sample, name, goals).tables, []
    goals = [goal.bent(p.id, deviation, seed) for goal, (_, p) in zip(goals, rules, strict=True)]
    voice = Voice(sample, name, goals, paces(MIXING_SWEEPS if mixed else BENDING_SWEEPS))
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


def _stricter(table: Table) -> Table:
    """What a table of relative motion avoids counts twice.

    The student's own chords lead it into parallels more often than the collection's did.
    """
    if table.pattern.target[0].motion != "relative":
        return table
    return replace(table, weights=table.weights * np.minimum(table.weights, 1))


def _draw(odds: Floats, luck: Floats) -> Ints:
    totals = odds.cumsum(axis=1)
    return np.asarray((totals <= luck[:, None] * totals[:, -1:]).sum(axis=1))
