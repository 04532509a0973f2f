"""Taking a lesson. A `ref` is a ready lesson's slug, or any other's id."""

from typing import Annotated
from uuid import UUID

from django.http import HttpRequest
from ninja import Query, Router
from pydantic import Field

from lattice import explore
from lattice.rules import Settings
from lattice.teaching import Clip, Phrase
from lattice.teaching.lesson import Places
from lattice.teaching.personal import classmate
from lattice.teaching.phrases import Pitches
from lattice.teaching.repertoire import example
from motet.accounts.identity import person_of, person_or_new_guest, rate_key
from motet.classes.access import pupil_in
from motet.errors import RefusedError, refusing
from motet.lessons import actions, answering, teaching_api
from motet.lessons.access import CHANGED, leading, visit_to
from motet.lessons.listing import LessonCatalogue, LessonView
from motet.lessons.models import Lesson, learned
from motet.lessons.standing import answers_of
from motet.lessons.steps import Checked, QuizVerdict, TaughtStep, excerpt_of
from motet.library.exports import EXPORTS
from motet.library.playable import Playable
from motet.rules.built_in import CHORALES
from motet.rules.excerpts import Excerpt
from motet.runtime import lanes
from motet.schema import Schema

router = Router(tags=["lessons"])
router.add_router("", teaching_api.router)

Count = Annotated[int, Field(ge=0, lt=2**31)]
STEP = "/lessons/{ref}/steps/{step_id}"


class LessonChanges(Schema):
    hidden: bool | None = None
    # "step/stage" moves the class's screens there, and "" lets them go.
    live: Annotated[str, Field(pattern=r"^([a-z0-9-]{1,24}/(learn|check|write))?$")] | None = None


class QuizAnswer(Schema):
    choice: str


class WrittenAnswer(Schema):
    pitch: Pitches  # by chord and voice; 0 is a blank
    turn: Count = 0  # that of the answer which this one replaces


class CellExample(Schema):
    cell: str
    take: Count = 0


class MarkedPhrase(Schema):
    phrase: Phrase
    marked: Places = ()
    given: Places = ()


class PersonalStart(Schema):
    classroom: UUID | None = None  # whose teachers may see which rule it has reached


class Pace(Schema):
    difficulty: float = 4
    satisfaction: float = 0.9
    deviation: float = 0


class NextRule(Schema):
    satisfied: bool  # no rule differs enough, so no step was added
    lesson: LessonView


@router.get("/lessons", response=LessonCatalogue)
def list_lessons(request: HttpRequest) -> LessonCatalogue:
    return LessonCatalogue.of(person_of(request))


@router.get("/lessons/{ref}", response=LessonView)
def get_lesson(request: HttpRequest, ref: str) -> LessonView:
    """Status 409 says what a new site is still learning."""
    return LessonView.of(visit_to(request, ref))


@router.patch("/lessons/{ref}")
def change_lesson(request: HttpRequest, ref: str, body: LessonChanges) -> None:
    actions.arrange(leading(request, ref).lesson, body.hidden, body.live)


@router.delete("/lessons/{ref}")
def delete_lesson(request: HttpRequest, ref: str) -> None:
    """With all the answers to it."""
    visit = visit_to(request, ref)
    if not visit.edits and not visit.lesson.personal:
        raise RefusedError("Only its teacher can delete this lesson.", status=403)
    actions.delete(visit.lesson)


@router.get(STEP, response=TaughtStep)
def get_step(request: HttpRequest, ref: str, step_id: str) -> TaughtStep:
    visit = visit_to(request, ref)
    return TaughtStep.of(visit.lesson, visit.step(step_id), answers_of(visit.lesson, visit.person))


@router.get(f"{STEP}/example", response=Excerpt)
def get_example(request: HttpRequest, ref: str, step_id: str, query: Query[CellExample]) -> Excerpt:
    """A real passage for one bar of the step's histogram."""
    visit = visit_to(request, ref)
    step, music = visit.step(step_id), visit.lesson.music
    with refusing():
        context = explore.histogram(music, step.rule, step.context).context
        clip = example(
            music, step.rule, query.cell, context.key if context else explore.ALL, query.take
        )
    return excerpt_of(clip, engraved=not visit.lesson.plan.by_ear)


@router.put("/lessons/{ref}/questions/{item}", response=QuizVerdict)
def answer_question(request: HttpRequest, ref: str, item: str, body: QuizAnswer) -> QuizVerdict:
    visit = visit_to(request, ref)
    for quiz in (quiz for step in visit.lesson.plan.steps for quiz in step.questions):
        if quiz.id == item:
            person = visit.person or person_or_new_guest(request)
            return QuizVerdict.of(quiz, answering.choose(visit.lesson, person, quiz, body.choice))
    raise RefusedError(CHANGED, status=404)


@router.put("/lessons/{ref}/exercises/{item}", response=Checked)
def write_exercise(request: HttpRequest, ref: str, item: str, body: WrittenAnswer) -> Checked:
    """Save some writing, finished or not, and get feedback on it."""
    visit = visit_to(request, ref)
    step = visit.step(item.rpartition("-")[0])
    if step.task is None or step.task_id != item:
        raise RefusedError(CHANGED, status=404)
    person = visit.person or person_or_new_guest(request)
    written = answering.write(visit.lesson, person, step, step.task, body.pitch, body.turn)
    return Checked.of(step.task, *written)


@router.post("/phrases/notation", response=Excerpt)
def engrave_phrase(request: HttpRequest, body: MarkedPhrase) -> Excerpt:
    """Nothing is stored."""
    EXPORTS.count(rate_key(request))
    with refusing():
        return excerpt_of(Clip(**dict(body)), engraved=True)


@router.post("/personal-lessons", response=str)
def begin_personal_lesson(request: HttpRequest, body: PersonalStart) -> str:
    """On the chorales. Returns its ref."""
    if body.classroom:
        seat = pupil_in(request, body.classroom)
        return actions.begin_personal(CHORALES, seat.person, seat.classroom).ref
    return actions.begin_personal(CHORALES, person_or_new_guest(request), None).ref


@router.post("/lessons/{ref}/next", response=NextRule)
def next_rule(request: HttpRequest, ref: str, body: Pace) -> NextRule:
    """Add to a personal lesson the rule on which its writer differs most from the music."""
    added = actions.carry_on(*_paced(request, ref, body))
    return NextRule(satisfied=not added, lesson=get_lesson(request, ref))


@router.get("/lessons/{ref}/student", response=Playable)
def hear_student(request: HttpRequest, ref: str, pace: Query[Pace]) -> Playable:
    """A personal lesson's last exercise, as the machine's student writes it at the same pace."""
    lesson, knobs = _paced(request, ref, pace)
    book, task = learned(lesson.style).book("sequences"), lesson.plan.steps[-1].task
    trace = book.turned(knobs.difficulty, knobs.satisfaction, knobs.deviation, knobs.seed)
    assert task
    with lanes.brief():
        return excerpt_of(Clip(phrase=classmate(lesson.music, trace, task)), engraved=False).song


def _paced(request: HttpRequest, ref: str, pace: Pace) -> tuple[Lesson, Settings]:
    lesson = visit_to(request, ref).lesson
    if not lesson.personal:
        raise RefusedError("Only a personal lesson has a pace of its own.", status=403)
    with refusing():
        return lesson, Settings(**pace.model_dump(), seed=lesson.pk.int % 2**31)
