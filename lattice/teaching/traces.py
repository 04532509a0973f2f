"""A lesson from the rules of a trace."""

import zlib
from collections.abc import Sequence

import numpy as np

from lattice import explore
from lattice.memory import remembered
from lattice.names.words import percent
from lattice.rules import Collection
from lattice.teaching.chords import Chords
from lattice.teaching.exercises import Setter
from lattice.teaching.lesson import (
    LessonPlan,
    LessonStep,
    Marking,
    Quiz,
    QuizOption,
    TaskKind,
    WritingTask,
)
from lattice.teaching.repertoire import example
from lattice.teaching.textbook import ADVICE, CHECKS, ERRORS

KINDS: tuple[TaskKind, ...] = ("choose", "repair", "harmonise")
KEPT = 0.025  # a style keeps a textbook rule if no more of its chords break it


def lesson_from(style: Collection, rules: Sequence[str], title: str) -> LessonPlan:
    """A step for each rule, with the three kinds of exercise in turn."""
    steps = (
        step_for(style, rule, f"rule-{at + 1}", KINDS[at % len(KINDS)])
        for at, rule in enumerate(rules)
    )
    blurb = f"Rules that Motet learned from “{style.name}”." if style.name else ""
    return LessonPlan(title=title, blurb=blurb, marking=usual_marking(style), steps=tuple(steps))


def usual_marking(style: Collection) -> dict[str, Marking]:
    """Only the textbook's rules that the style itself keeps are held against a pupil."""
    kept = _kept(style) if style.voices == "SATB" else ()
    return {id: "error" if id in ERRORS else "advice" for id in kept}


def step_for(style: Collection, rule: str, id: str, kind: TaskKind, take: int = 0) -> LessonStep:
    """Another `take` gives other passages. Raises ValueError for a rule that does not suit."""
    chart, seed = explore.histogram(style, rule), zlib.crc32(f"{rule} {take}".encode())
    context = chart.context.key if chart.context else explore.ALL
    bars = sorted((bar for bar in chart.bars if bar.count), key=lambda bar: -bar.count)
    return LessonStep(
        id=id,
        title=chart.rule.title[:120],
        text=chart.rule.sentence,
        rule=rule,
        context=context,
        checks=(rule,),
        clips=tuple(example(style, rule, bar.label.key, context, take) for bar in bars[:2]),
        questions=_commonest(chart, bars, f"{id}-q", seed),
        task=task_for(style, [rule], kind, seed, chart.context.key if chart.context else None),
    )


def task_for(
    style: Collection, checks: Sequence[str], kind: TaskKind, seed: int, context: str | None = None
) -> WritingTask | None:
    """An exercise on the first of `checks`. If no phrase suits, it gives up in turn: meeting a
    learned rule in `context`, keeping the advice, breaking one rule alone, and this `kind`."""
    marking = usual_marking(style)
    errors = [id for id in marking if marking[id] == "error"]
    setters = [
        Setter(style, [*checks, *others], seed, where, cleanly)
        for others, cleanly in ((list(marking), True), (errors, True), (errors, False))
        for where in dict.fromkeys([context, None])
    ]
    kinds = dict.fromkeys([kind if checks else KINDS[-1], KINDS[-1]])
    tasks = (setter.task(each) for each in kinds for setter in setters)
    return next(filter(None, tasks), None)


def _commonest(
    chart: explore.Histogram, bars: list[explore.Bar], id: str, seed: int
) -> tuple[Quiz, ...]:
    """The tallest bar, against some that are clearly shorter."""
    shorter = [bar for bar in bars if bar.count <= 0.6 * bars[0].count]
    if not shorter:
        return ()
    offered = [bars[0], *(shorter[at] for at in sorted({0, len(shorter) // 2}))]
    order = np.random.default_rng(seed).permutation(len(offered)).tolist()
    texts = [bar.label.detail[:400] for bar in offered]
    options = (QuizOption(id="abc"[place], text=texts[at]) for place, at in enumerate(order))
    shares = "; ".join(f"{bar.label.text}: {percent(bar.share)}" for bar in offered)
    question = Quiz(
        id=id,
        prompt=f"{chart.heading}. Which of these does the music have most often?"[:400],
        options=tuple(options),
        right="abc"[order.index(0)],
        why=f"{shares}."[:400],
    )
    return (question,)


@remembered
def _kept(style: Collection) -> tuple[str, ...]:
    chords = Chords.of(style)
    return tuple(id for id in ERRORS + ADVICE if (CHECKS[id].broken(chords) > 0).mean() <= KEPT)
