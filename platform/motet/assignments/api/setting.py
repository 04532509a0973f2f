"""Setting work: a class's assignments, and their settings."""

from datetime import datetime
from typing import Annotated
from uuid import UUID

from django.http import HttpRequest
from django.utils import timezone
from ninja import Router
from pydantic import Field

from lattice.marking import TEMPLATES, Labels, Template
from motet.assignments import setting
from motet.assignments.access import taught
from motet.assignments.fields import Points, Prose, sent
from motet.assignments.grades import PupilStanding, Standings
from motet.assignments.listing import AssignmentFacts, AssignmentKind, ItemView
from motet.assignments.models import Assignment
from motet.classes.access import seat_in, teacher_in
from motet.errors import RefusedError
from motet.lessons.handing_in import WritingExercise, writing_exercises
from motet.rules.access import readable_style
from motet.rules.built_in import CHORALES
from motet.schema import Schema, Title

router = Router()


class Turnout(Schema):
    pupils: int
    handed_in: int
    to_mark: int


class AssignmentCard(Schema):
    facts: AssignmentFacts
    turnout: Turnout | None = None  # for a teacher
    standing: PupilStanding | None = None  # for a pupil


class AssignmentSetup(Schema):
    facts: AssignmentFacts
    items: list[ItemView]


class NewAssignment(Schema):
    """A template, or else an empty assignment of some kind."""

    template: str | None = None
    kind: AssignmentKind = "rules"
    title: Title = "Untitled assignment"
    exercise: Title | None = None  # for writing


class AssignmentChanges(Schema):
    """Only what is sent changes. Times with no offset are in the class's time zone."""

    title: Title | None = None
    instructions: Prose | None = None
    labels: Labels | None = None
    pass_mark: Points | None = None
    due: datetime | None = None
    due_now: bool | None = None  # by the server's clock, since the caller's may be wrong
    accepts_late: bool | None = None
    late_penalty: Annotated[int, Field(ge=0, le=100)] | None = None
    resubmission: bool | None = None
    published: bool | None = None
    discussing: bool | None = None
    released: bool | None = None  # which confirms every suggested mark that is still waiting


@router.get("/assignment-templates", response=dict[str, Template])
def list_templates(request: HttpRequest) -> dict[str, Template]:
    return TEMPLATES


@router.get("/classes/{class_id}/writing-exercises", response=list[WritingExercise])
def list_exercises(request: HttpRequest, class_id: UUID) -> list[WritingExercise]:
    """Those of the class's lessons, any of which can be set."""
    return writing_exercises(teacher_in(request, class_id).classroom)


@router.get("/classes/{class_id}/assignments", response=list[AssignmentCard])
def list_assignments(request: HttpRequest, class_id: UUID) -> list[AssignmentCard]:
    seat = seat_in(request, class_id)
    assignments = seat.classroom.assignments.all()
    if not seat.teaches:
        assignments = assignments if seat.previewing else assignments.exclude(published=None)
        own = Standings(assignments, [seat.person])
        return [
            AssignmentCard(facts=facts, standing=own.for_pupil(each, seat.person))
            for each, facts in AssignmentFacts.of_all(assignments)
        ]
    pupils = list(seat.classroom.pupils)
    standings, cards = Standings(assignments, seat.classroom.pupils), []
    for each, facts in AssignmentFacts.of_all(assignments):
        handed = [s for pupil in pupils if (s := standings.for_teacher(each, pupil)).attempts]
        waiting = sum(not s.grade or s.grade.unconfirmed > 0 for s in handed)
        turnout = Turnout(pupils=len(pupils), handed_in=len(handed), to_mark=waiting)
        cards.append(AssignmentCard(facts=facts, turnout=turnout))
    return cards


@router.post("/classes/{class_id}/assignments", response=AssignmentSetup)
def start_assignment(request: HttpRequest, class_id: UUID, body: NewAssignment) -> AssignmentSetup:
    """It stays a draft, which pupils cannot see, until it is published."""
    classroom = teacher_in(request, class_id).classroom
    if body.template is None:
        kind, settings = Assignment.Kind(body.kind), {"title": body.title}
        if kind == Assignment.Kind.WRITING:
            exercise = setting.exercise_in(classroom, body.exercise or "")
            settings |= {"exercise": exercise.ref, "instructions": exercise.prompt}
        return setup_of(setting.start(classroom, kind, (), **settings))
    if body.template not in TEMPLATES:
        raise RefusedError(f"There is no template called {body.template[:40]!r}.")
    chorales = readable_style(request, CHORALES)
    return setup_of(setting.from_template(classroom, body.template, chorales))


@router.get("/assignments/{assignment_id}", response=AssignmentSetup)
def get_assignment(request: HttpRequest, assignment_id: UUID) -> AssignmentSetup:
    return setup_of(taught(request, assignment_id)[0])


@router.patch("/assignments/{assignment_id}", response=AssignmentSetup)
def change_assignment(
    request: HttpRequest, assignment_id: UUID, body: AssignmentChanges
) -> AssignmentSetup:
    assignment, teacher = taught(request, assignment_id)
    changes = sent(body, assignment.classroom.zone)
    if changes.pop("due_now", False):
        changes["due"] = timezone.now()
    setting.change(assignment, teacher, changes)
    return setup_of(assignment)


@router.delete("/assignments/{assignment_id}")
def delete_assignment(request: HttpRequest, assignment_id: UUID) -> None:
    setting.delete(taught(request, assignment_id)[0])


def setup_of(assignment: Assignment) -> AssignmentSetup:
    items = list(assignment.items.all())
    return AssignmentSetup(
        facts=AssignmentFacts.of(assignment, items),
        items=[ItemView.of(item, with_key=True) for item in items],
    )
