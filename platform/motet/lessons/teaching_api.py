"""Making lessons, giving them to a class, and following its answers."""

from typing import Annotated, Self
from uuid import UUID

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Router
from pydantic import Field

from lattice import names, teaching
from lattice.teaching import CHECKS, LessonPlan, LessonStep, WritingTask
from lattice.teaching.lesson import Id, RuleId, TaskKind
from motet.accounts.identity import person_of, person_or_new_guest, rate_key
from motet.classes.access import seat_in, teacher_in
from motet.errors import RefusedError, refusing
from motet.lessons import actions
from motet.lessons.access import editing, leading, visit_to
from motet.lessons.handing_in import WrittenWork, present_work
from motet.lessons.listing import LessonCard, cards_of
from motet.lessons.models import Lesson, built_in
from motet.lessons.progress import ClassProgress, StepTally
from motet.lessons.ready import rules_of
from motet.lessons.steps import Law
from motet.rates import Rate
from motet.rules.access import readable_style
from motet.schema import Schema, Title

router = Router(tags=["lessons"])

MOST_RULES = 12  # in a new lesson
MAKING = Rate("new lessons and exercises", 120)
Take = Annotated[int, Field(ge=0, lt=2**31)]  # another number gives other passages


class NewLesson(Schema):
    title: Title
    rules: Annotated[list[RuleId], Field(min_length=1, max_length=MOST_RULES)]
    classroom: UUID | None = None


class LessonCopy(Schema):
    classroom: UUID | None = None  # without one, the copy is the caller's own


class LessonDraft(Schema):
    plan: LessonPlan
    version: int


class RuleName(Schema):
    id: str
    title: str


class Workbench(LessonDraft):
    laws: list[Law]  # the textbook's rules that suit its music
    part_writing: bool  # whether they hold in every step
    rules: list[RuleName]  # the learned ones that can be added

    @classmethod
    def of(cls, lesson: Lesson) -> Self:
        music = lesson.music
        ids = dict.fromkeys(
            [*lesson.rules, *(rules_of(built_in(lesson.style)) if lesson.style else ())]
        )
        return cls(
            plan=lesson.plan,
            version=lesson.version,
            laws=[Law.of(lesson, id) for id in CHECKS if CHECKS[id].voices == music.voices],
            part_writing=music.voices == "SATB",
            rules=[RuleName(id=id, title=names.title(music, id)) for id in ids],
        )


class NewStep(Schema):
    id: Annotated[Id, Field(max_length=20)]
    rule: RuleId


class NewExercise(Schema):
    checks: Annotated[list[RuleId], Field(max_length=4)]
    kind: TaskKind
    take: Take = 0


class ClassLessons(Schema):
    lessons: list[LessonCard]
    personal: LessonCard | None  # the caller's latest in this class


@router.post("/styles/{ref}/lessons", response=str)
def make_lesson(request: HttpRequest, ref: str, body: NewLesson) -> str:
    """A step for each rule of a style. Returns the lesson's ref."""
    MAKING.count(rate_key(request))
    classroom = teacher_in(request, body.classroom).classroom if body.classroom else None
    style = readable_style(request, ref)
    return actions.from_rules(
        style, body.rules, body.title, person_or_new_guest(request), classroom
    ).ref


@router.post("/lessons/{ref}/copies", response=str)
def copy_lesson(request: HttpRequest, ref: str, body: LessonCopy) -> str:
    """Of a lesson that the caller can edit, or for a teacher, a ready one. Returns its ref."""
    MAKING.count(rate_key(request))
    lesson = (visit_to if ref in teaching.READY else editing)(request, ref, write=False).lesson
    if body.classroom:
        return actions.copy(lesson, None, teacher_in(request, body.classroom).classroom).ref
    person = person_of(request)
    if person is None or (lesson.slug and not person.may_invite):
        raise RefusedError("Only teachers can copy a ready lesson: a copy shows its answers.", 403)
    return actions.copy(lesson, person, None).ref


@router.get("/lessons/{ref}/plan", response=Workbench)
def get_plan(request: HttpRequest, ref: str) -> Workbench:
    """The whole lesson, with its right answers."""
    return Workbench.of(editing(request, ref).lesson)


@router.put("/lessons/{ref}/plan", response=int)
def save_plan(request: HttpRequest, ref: str, body: LessonDraft) -> int:
    """`version` is the one that was edited. Returns the new one."""
    return actions.edit(editing(request, ref).lesson, body.plan, body.version).version


@router.post("/lessons/{ref}/plan/step", response=LessonStep)
def draft_step(request: HttpRequest, ref: str, body: NewStep) -> LessonStep:
    """A step to put into the plan. Nothing is stored."""
    MAKING.count(rate_key(request))
    music = editing(request, ref).lesson.music
    with refusing():
        return teaching.step_for(music, body.rule, body.id, "repair")


@router.post("/lessons/{ref}/plan/exercise", response=WritingTask)
def draft_exercise(request: HttpRequest, ref: str, body: NewExercise) -> WritingTask:
    """An exercise to put into the plan. Nothing is stored."""
    MAKING.count(rate_key(request))
    music = editing(request, ref).lesson.music
    with refusing():
        task = teaching.task_for(music, body.checks, body.kind, body.take)
    if task is None or task.kind != body.kind:
        raise RefusedError("No passage of this music suits that exercise. Try another kind.")
    return task


@router.get("/lessons/{ref}/steps/{step_id}/answers", response=StepTally)
def get_answers(request: HttpRequest, ref: str, step_id: str) -> StepTally:
    visit = leading(request, ref)
    assert visit.seat
    return StepTally.of(visit.lesson, visit.step(step_id), visit.seat.classroom)


@router.get("/classes/{class_id}/lessons", response=ClassLessons)
def list_class_lessons(request: HttpRequest, class_id: UUID) -> ClassLessons:
    seat = seat_in(request, class_id)
    lessons = [
        each for each in Lesson.objects.set_for(seat.classroom) if seat.teaches or not each.hidden
    ]
    own = seat.person.lessons.defer("slices").filter(classroom=class_id).order_by("-created")[:1]
    personal = next(iter(cards_of(own, seat.person)), None)
    return ClassLessons(lessons=cards_of(lessons, seat.person), personal=personal)


@router.get("/classes/{class_id}/lessons/progress", response=ClassProgress)
def get_progress(request: HttpRequest, class_id: UUID) -> ClassProgress:
    return ClassProgress.of(teacher_in(request, class_id).classroom)


@router.get("/classes/{class_id}/lessons/work/{person_id}", response=WrittenWork)
def get_work(request: HttpRequest, class_id: UUID, person_id: int, exercise: str) -> WrittenWork:
    classroom = teacher_in(request, class_id).classroom
    pupil = get_object_or_404(classroom.pupils, pk=person_id)
    if work := present_work(classroom, pupil, exercise):
        return work
    raise RefusedError(f"{pupil} has not begun this exercise.", status=404)
