"""Personal lessons: the pupil takes the student's seat in the paper's loop.

The teacher compares the pupil's own histograms with the style's, and gives the rule with the widest
gap. Then the pupil writes again.
"""

from collections.abc import Iterable, Sequence

from lattice import names
from lattice.rules import (
    Collection,
    Counts,
    Settings,
    Student,
    Trace,
    collect,
    parse,
)
from lattice.teaching.gaps import contrast, gap
from lattice.teaching.lesson import LessonPlan, LessonStep, WritingTask
from lattice.teaching.phrases import Phrase
from lattice.teaching.repertoire import example, plain
from lattice.teaching.traces import task_for, usual_marking

RECENT = 3  # phrases are judged, so that old habits are forgotten
RESTED = 2  # steps pass before a rule can come again
WIDEST_TOLERANCE = 3.0  # bits a chord, with no satisfaction


def next_rule(
    style: Collection, writing: Collection, rules: Iterable[str], knobs: Settings
) -> str | None:
    """The rule with the widest gap. None once the teacher is satisfied.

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
    widest = max(gaps, key=gaps.__getitem__, default=None)
    return widest if widest and gaps[widest] > WIDEST_TOLERANCE * (1 - knobs.satisfaction) else None


def begin(style: Collection, seed: int) -> LessonPlan:
    text = (
        "Write a phrase in your own way. Motet will compare it with the real music, and teach you "
        "the rule on which the two differ most. Then you write again, and so on."
    )
    return LessonPlan(
        title=f"Your own lesson: {style.name}"[:120],
        blurb="Each rule is chosen from what you have just written.",
        marking=usual_marking(style),
        steps=(_free_step(style, "turn-1", "Show how you write", text, seed),),
    )


def carry_on(
    style: Collection,
    lesson: LessonPlan,
    written: Sequence[Phrase],
    rules: Iterable[str],
    knobs: Settings,
) -> LessonPlan | None:
    """The lesson with one more step, given the phrases that the pupil has finished so far. None if
    there are enough of them to tell, and the teacher is satisfied."""
    writing = collect(phrase.collection() for phrase in written[-RECENT:])
    resting = {step.rule for step in lesson.steps[-RESTED:]}
    found = next_rule(style, writing, (rule for rule in rules if rule not in resting), knobs)
    turn, marking = len(lesson.steps) + 1, lesson.marking
    id, seed = f"turn-{turn}", knobs.seed + turn
    if found:
        step = _step_on(style, writing, found, knobs, id, seed)
        marking = marking | {step.rule: "advice"}
    elif len(written) < RECENT:
        text = "So far, no rule tells your writing from the real thing. Write one more, to be sure."
        step = _free_step(style, id, "Another phrase", text, seed)
    else:
        return None
    return lesson.model_copy(update={"steps": (*lesson.steps, step), "marking": marking})


def classmate(style: Collection, trace: Trace, task: WritingTask) -> Phrase:
    """What the machine's student, who knows a trace's rules, writes in the same seat."""
    student = Student.of(style, trace)
    return task.original.sung(student.complete(task.original.collection(), task.mask))


def _free_step(style: Collection, id: str, title: str, text: str, seed: int) -> LessonStep:
    if (task := task_for(style, [], "harmonise", seed)) is None:
        raise ValueError("this style has no phrase long enough to set as an exercise")
    return LessonStep(id=id, title=title, text=text, task=task)


def _step_on(
    style: Collection, writing: Collection, rule: str, knobs: Settings, id: str, seed: int
) -> LessonStep:
    found = contrast(style, writing, parse(rule), knobs)
    task = task_for(style, [rule], "harmonise", seed, found.context or None)
    return LessonStep(
        id=id,
        title=names.title(style, rule)[:120],
        text=found.text,
        rule=rule,
        contrast=found.chart,
        checks=(rule,),
        clips=(example(plain(style), rule, found.to_try, found.context),),
        task=task or task_for(style, [], "harmonise", seed),
    )
