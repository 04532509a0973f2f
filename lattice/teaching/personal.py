"""Personal lessons: the pupil takes the student's seat in the paper's loop.

The teacher compares the pupil's own histograms with the style's, and gives the rule with the widest
gap, KL(pupil ‖ style). A few phrases differ from any corpus by luck alone, so the gap counts only
beyond what as many real chords would show.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from lattice.explore.histograms import layout
from lattice.explore.pooling import Pool, Pooled
from lattice.memory import remembered
from lattice.names.words import capital, percent, sentences
from lattice.rules import Collection, Counts, Pattern, Settings, bend_shares, collect, parse
from lattice.rules.counting import key_of
from lattice.teaching.checks import fingerprints
from lattice.teaching.lesson import Contrast, ContrastBar, LessonPlan, LessonStep
from lattice.teaching.phrases import Phrase
from lattice.teaching.repertoire import example, plain
from lattice.teaching.traces import task_for, usual_marking
from music.time import Floats, Ints

RECENT = 3  # phrases are judged, so that old habits are forgotten
RESTED = 2  # steps pass before a rule can come again
WIDEST_TOLERANCE = 3.0  # bits a chord, with no satisfaction
DRAWS, LUCK = 200, 0.95
UNSEEN = 0.5  # the count of a cell that the style never has
MOST_BARS = 8


@dataclass(frozen=True, eq=False)
class _Table:
    """A rule's shares in a style, by fingerprint."""

    contexts: Ints
    totals: Ints
    pairs: Ints
    counts: Floats  # as bent

    def gaps(self, context: Ints, pair: Ints, own: int = 0) -> Floats:
        """[..., case]: each case's part in KL(cases ‖ style). With `own`, they are among the
        style's cases, and are first taken out."""
        total = _look_up(self.contexts, self.totals, context) - own
        count = np.maximum(_look_up(self.pairs, self.counts, pair) - own, UNSEEN)
        alike = [(each[..., None] == each[..., None, :]).sum(axis=-1) for each in (pair, context)]
        return np.where(total > 0, np.log2(alike[0] / alike[1] * (total + UNSEEN) / count), 0)

    def gaps_at(self, music: Collection, pattern: Pattern, rows: Ints) -> Floats:
        contexts, pairs = fingerprints(music, pattern.given), fingerprints(music, pattern.terms)
        return self.gaps(contexts[rows], pairs[rows])


def gap(style: Collection, writing: Collection, pattern: Pattern, knobs: Settings) -> float:
    """In bits a chord. Below zero, the writing is as like the style as its own phrases are."""
    real, rows = plain(style), np.flatnonzero(writing.history >= pattern.n - 1)
    table, cases = _table(real, pattern, knobs.deviation, knobs.seed), Counts.of(real, pattern).rows
    if not len(rows) or not len(cases):
        return -np.inf
    starts = np.random.default_rng(0).integers(len(cases), size=DRAWS)
    drawn = cases.take(starts[:, None] + np.arange(len(rows)), mode="wrap")
    contexts, pairs = _prints(real, pattern)
    luck = table.gaps(contexts[drawn], pairs[drawn], own=1).mean(axis=1)
    own = table.gaps_at(writing, pattern, rows)
    return float(own.mean() - np.quantile(luck, LUCK))


def next_rule(
    style: Collection, writing: Collection, rules: Iterable[str], knobs: Settings
) -> tuple[str, float] | None:
    """The rule with the widest gap, and that gap. None once the teacher is satisfied.

    Difficulty caps a rule's entropy, satisfaction narrows the gap that is left alone, and deviation
    bends the style's histograms before they are compared.
    """
    patterns = [
        pattern
        for pattern in map(parse, dict.fromkeys(rules))
        if Counts.of(style, pattern).entropy <= knobs.difficulty
        and (pattern.voices != "S" or style.voices == "S")  # the tune is given
    ]
    gaps = {pattern.id: gap(style, writing, pattern, knobs) for pattern in patterns}
    widest = max(gaps.items(), key=lambda each: each[1], default=None)
    return widest if widest and widest[1] > WIDEST_TOLERANCE * (1 - knobs.satisfaction) else None


def begin(style: Collection, seed: int) -> LessonPlan:
    text = (
        "Write a phrase in your own way. Motet will compare it with the real music, and teach you "
        "the rule on which the two differ most. Then you write again, and so on."
    )
    task = task_for(style, [], "harmonise", seed)
    if task is None:
        raise ValueError("this style has no phrase long enough to set as an exercise")
    return LessonPlan(
        title=f"Your own lesson: {style.name}"[:120],
        blurb="Each rule is chosen from what you have just written.",
        marking=usual_marking(style),
        steps=(LessonStep(id="turn-1", title="Show how you write", text=text, task=task),),
    )


def carry_on(
    style: Collection,
    lesson: LessonPlan,
    written: Sequence[Phrase],
    rules: Iterable[str],
    knobs: Settings,
) -> LessonPlan | None:
    """The lesson with one more step, given the phrases that the pupil has finished so far."""
    writing = collect(phrase.collection() for phrase in written[-RECENT:])
    resting = {step.rule for step in lesson.steps[-RESTED:]}
    if not (found := next_rule(style, writing, (r for r in rules if r not in resting), knobs)):
        return None
    rule, turn = found[0], len(lesson.steps) + 1
    reading = Pooled(Pool.of(plain(style), writing), parse(rule))
    contrast, text, context, cell = _contrast(reading, style, found[1], knobs)
    step = LessonStep(
        id=f"turn-{turn}",
        title=reading.title[:120],
        text=text,
        rule=rule,
        contrast=contrast,
        checks=(rule,),
        clips=(example(plain(style), rule, cell, context),),
        task=task_for(style, [rule], "harmonise", knobs.seed + turn),
    )
    marking = lesson.marking | {rule: "advice"}
    return lesson.model_copy(update={"steps": (*lesson.steps, step), "marking": marking})


def _contrast(
    reading: Pooled, style: Collection, gap: float, knobs: Settings
) -> tuple[Contrast, str, str, str]:
    """The two histograms in the context where they differ most, a paragraph on them, and the keys
    of that context and of what the pupil should try."""
    counts, mine, pattern = reading.counts, reading.in_second, reading.pattern
    table = _table(plain(style), pattern, knobs.deviation, knobs.seed)
    parts = table.gaps_at(reading.collection, pattern, counts.rows[mine])
    at = int(np.bincount(counts.contexts.index[mine], parts).argmax())
    context = reading.contexts[at]
    own, real = (reading.histogram(reading.within(at) & side) for side in (mine, ~mine))
    theirs = bend_shares(
        real / real.sum(), counts.cells.codes, reading.id, knobs.deviation, knobs.seed
    )
    yours = own / own.sum()
    over, under = int((yours - theirs).argmax()), int((theirs - yours).argmax())
    named = [reading.cells[over], reading.cells[under]]
    cells, ordered = layout(reading, yours + theirs, MOST_BARS, named)
    bars = []
    for cell in cells:
        label, i = reading.label(cell, context), reading.cells.index.get(key_of(cell))
        shares = (0, 0) if i is None else (yours[i], theirs[i])
        bars.append(ContrastBar(text=label.text, detail=label.detail[:400], shares=shares))
    when = f"{reading.condition(context)}, " if context else ""
    there = f"“{style.name}”" + ", as bent by the deviation," * bool(knobs.deviation)
    text = sentences(
        f"in your writing, {when}{reading.sequel(context, named[0])} "
        + reading.often(int(own[over]), int(own.sum())),
        f"in {there} that happens {percent(theirs[over])} of the time",
        f"there, {reading.sequel(context, named[1])} {percent(theirs[under])} of the time, against "
        f"your {percent(yours[under])}: try that next",
    )
    heading = capital(when.removesuffix(", ")) or reading.title
    contrast = Contrast(heading=heading[:400], bars=tuple(bars), ordered=ordered, gap=gap)
    return contrast, text, key_of(context), key_of(named[1])


@remembered
def _prints(music: Collection, pattern: Pattern) -> tuple[Ints, Ints]:
    return fingerprints(music, pattern.given), fingerprints(music, pattern.terms)


@remembered
def _table(music: Collection, pattern: Pattern, deviation: float, seed: int) -> _Table:
    counts = Counts.of(music, pattern)
    context, pair = (each[counts.rows] for each in _prints(music, pattern))
    contexts, owner, totals = np.unique(context, return_inverse=True, return_counts=True)
    pairs, first, times = np.unique(pair, return_index=True, return_counts=True)
    owner, codes = owner[first], counts.cells.codes[:, counts.cells.index[first]]
    bent = bend_shares(times / totals[owner], codes, pattern.id, deviation, seed)
    return _Table(contexts, totals, pairs, bent * (totals / np.bincount(owner, bent))[owner])


def _look_up(keys: Ints, values: Ints | Floats, wanted: Ints) -> Floats:
    at = np.minimum(keys.searchsorted(wanted), len(keys) - 1)
    return np.where(keys[at] == wanted, values[at], 0.0)
