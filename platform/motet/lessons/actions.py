"""Making, changing and leading lessons."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction

from lattice import explore, teaching
from lattice.rules import Collection, Settings
from lattice.teaching import LessonPlan, LessonStep, personal
from lattice.teaching.checks import ECHO
from lattice.teaching.clips import song_of
from lattice.teaching.lesson import MOST_STEPS
from motet.accounts.models import Person
from motet.classes.live import announce
from motet.classes.models import Classroom
from motet.errors import RefusedError, refusing
from motet.lessons.answering import ANSWERS
from motet.lessons.handing_in import take_away
from motet.lessons.models import Lesson, built_in, learned
from motet.lessons.ready import rules_of
from motet.lessons.standing import answers_of
from motet.rules.models import Style

LESSONS = "lessons"  # the topic that a class's pages watch
MOST_LESSONS = 100  # for a person, or for a class


def from_rules(
    style: Style, rules: Sequence[str], title: str, owner: Person, classroom: Classroom | None
) -> Lesson:
    """It is hidden from a class until its teacher has looked it over."""
    with refusing():
        plan = teaching.lesson_from(style.music, rules, title)
    return _create(
        plan,
        owner=None if classroom else owner,
        classroom=classroom,
        hidden=bool(classroom),
        style=style.slug or "",
        slices=b"" if style.slug else style.music.to_bytes(),
        rules=list(dict.fromkeys([*rules, *rules_of(style)])),
    )


def copy(source: Lesson, owner: Person | None, classroom: Classroom | None) -> Lesson:
    music = {"style": source.style, "slices": source.slices, "rules": source.rules}
    return _create(source.plan, owner=owner, classroom=classroom, **music)


def edit(lesson: Lesson, plan: LessonPlan, version: int) -> Lesson:
    with refusing():
        for step in plan.steps:
            if step not in lesson.plan.steps:
                _require_suited(lesson.music, step)
        for id in plan.marking.keys() - lesson.plan.marking.keys() - {ECHO}:
            teaching.check_of(lesson.music, id)
    if version == lesson.version:
        take_away(lesson, leaving=plan)
    return _replace(lesson, plan, version)


@transaction.atomic
def arrange(lesson: Lesson, hidden: bool | None, live: str | None) -> None:
    """A lesson that is being led is never hidden."""
    if live and live.partition("/")[0] not in {step.id for step in lesson.plan.steps}:
        raise RefusedError("This lesson has no such step. Reload the page.")
    if hidden:
        take_away(lesson)
    changes: dict[str, Any] = {} if hidden is None else {"hidden": hidden}
    if live:
        Lesson.objects.filter(classroom=lesson.classroom_id).exclude(live="").update(live="")
        changes |= {"live": live, "hidden": False}
    elif live == "" or hidden:
        changes["live"] = ""
    Lesson.objects.filter(pk=lesson.pk).update(**changes)
    _announce(lesson)


@transaction.atomic
def delete(lesson: Lesson) -> None:
    take_away(lesson)
    _announce(lesson)
    lesson.delete()


def begin_personal(slug: str, person: Person, classroom: Classroom | None) -> Lesson:
    """Each new one sets other phrases."""
    with refusing():
        plan = personal.begin(built_in(slug).music, seed=person.pk + 1000 * person.lessons.count())
    return _create(plan, owner=person, classroom=classroom, style=slug, personal=True)


def carry_on(lesson: Lesson, knobs: Settings) -> bool:
    """Add the next step to a personal lesson, unless its writer already satisfies the teacher."""
    style, answers = learned(lesson.style), answers_of(lesson, lesson.owner)
    if len(lesson.plan.steps) == MOST_STEPS:
        raise RefusedError(f"A lesson has at most {MOST_STEPS} steps. Begin another.")
    written = []
    for step in lesson.plan.steps:
        answer = answers.get(step.task_id)
        if step.task and answer and answer.complete:
            written.append(step.task.written(answer.pitch))
        elif step.task and step is lesson.plan.steps[-1]:
            raise RefusedError("Finish this phrase first: the next rule comes from your writing.")
    # An easy trace may still be being learned, so the first one's easy rules stand in for it.
    rules = [*rules_of(style, knobs.difficulty), *rules_of(style)]
    plan = personal.carry_on(style.music, lesson.plan, written, rules, knobs)
    return bool(plan and _replace(lesson, plan, lesson.version))


@transaction.atomic
def _create(
    plan: LessonPlan, owner: Person | None, classroom: Classroom | None, **rest: Any
) -> Lesson:
    if Lesson.objects.filter(owner=owner, classroom=classroom).count() >= MOST_LESSONS:
        raise RefusedError(f"There is room for {MOST_LESSONS} lessons here. Delete one first.")
    content = plan.model_dump(mode="json")
    lesson = Lesson.objects.create(content=content, owner=owner, classroom=classroom, **rest)
    _announce(lesson)
    return lesson


@transaction.atomic
def _replace(lesson: Lesson, plan: LessonPlan, version: int) -> Lesson:
    now = Lesson.objects.light().select_for_update().filter(pk=lesson.pk, version=version).first()
    if now is None:
        raise RefusedError("This lesson has been changed in another window. Reload it.", status=409)
    now.content, now.version = plan.model_dump(mode="json"), version + 1
    if now.live and now.live.partition("/")[0] not in {step.id for step in plan.steps}:
        now.live = f"{plan.steps[0].id}/learn"
    now.save(update_fields=["content", "version", "live", "updated"])
    _announce(now)
    return now


def _require_suited(music: Collection, step: LessonStep) -> None:
    """So that a lesson which saves also opens."""
    if step.rule:
        explore.histogram(music, step.rule, step.context)
    for id in set(step.checks) - {ECHO}:
        teaching.check_of(music, id)
    if step.task and step.task.original.voices != music.voices:
        raise ValueError(f"the exercise in “{step.title}” needs the same voices as the music")
    for clip in step.all_clips:
        song_of(clip)


def _announce(lesson: Lesson) -> None:
    if lesson.classroom_id:
        topic = ANSWERS if lesson.personal else LESSONS
        announce(lesson.classroom_id, topic, teachers_only=lesson.personal)
