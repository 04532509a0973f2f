"""Marking: one rule or criterion across all the pupils, and what one pupil is allowed."""

from datetime import datetime
from typing import Self
from uuid import UUID

from django.db.models import Prefetch, QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Router

from motet.assignments import answering, grading
from motet.assignments.access import item_of, taught, work_of
from motet.assignments.fields import Points, Prose, sent
from motet.assignments.listing import MarkedAnswer
from motet.assignments.models import Assignment, Mark, MarkChange
from motet.schema import Schema

router = Router()

MARKS = "/assignments/{assignment_id}/items/{item_id}/marks"
PUPIL = "/assignments/{assignment_id}/pupils/{person_id}"


class MarkLine(Schema):
    at: datetime
    who: str
    what: str


class MarkView(Schema):
    item: int
    person: int
    name: str
    attempt: int
    late: bool
    answer: MarkedAnswer | None  # for a rule
    points: float | None
    confirmed: bool
    overridden: bool
    comment: str
    history: list[MarkLine]

    @classmethod
    def of_all(cls, assignment: Assignment, marks: QuerySet[Mark]) -> list[Self]:
        history = Prefetch("history", MarkChange.objects.select_related("author"))
        marks = marks.filter(work__person__in=assignment.classroom.pupils)
        marks = marks.select_related("work__person", "work__assignment").prefetch_related(history)
        return [
            cls(
                item=mark.item_id,
                person=mark.work.person_id,
                name=str(mark.work.person),
                attempt=mark.work.attempts,
                late=mark.work.late,
                answer=MarkedAnswer.of(mark),
                points=mark.points,
                confirmed=mark.confirmed,
                overridden=mark.overridden,
                comment=mark.comment,
                history=[
                    MarkLine(at=line.at, who=str(line.author or ""), what=line.what)
                    for line in mark.history.all()
                ],
            )
            for mark in marks.order_by("work__person__name", "work__person", "item__position")
        ]


class MarkGiven(Schema):
    attempt: int  # the hand-in that the teacher saw
    points: Points | None = None  # anything but the suggestion is an override
    comment: Prose | None = None


class MarksSeen(Schema):
    attempts: dict[int, int]  # by pupil


class PupilAllowance(Schema):
    """Only what is sent changes."""

    extension: datetime | None = None
    reopened: bool | None = None
    comment: Prose | None = None


@router.get(MARKS, response=list[MarkView])
def list_marks(request: HttpRequest, assignment_id: UUID, item_id: int) -> list[MarkView]:
    assignment, _ = taught(request, assignment_id)
    return MarkView.of_all(assignment, item_of(assignment, item_id).marks.all())


@router.post(MARKS, response=list[MarkView])
def confirm_marks(
    request: HttpRequest, assignment_id: UUID, item_id: int, body: MarksSeen
) -> list[MarkView]:
    """Confirm the suggested marks of these hand-ins."""
    assignment, teacher = taught(request, assignment_id)
    item = item_of(assignment, item_id, rule=True)
    grading.confirm_seen(item, teacher, body.attempts)
    return MarkView.of_all(assignment, item.marks.all())


@router.put(f"{MARKS}/{{person_id}}", response=MarkView)
def give_mark(
    request: HttpRequest, assignment_id: UUID, item_id: int, person_id: int, body: MarkGiven
) -> MarkView:
    assignment, teacher = taught(request, assignment_id)
    pupil = get_object_or_404(assignment.classroom.pupils, pk=person_id)
    marks = item_of(assignment, item_id).marks.filter(work__person=pupil)
    grading.settle(get_object_or_404(marks), teacher, body.attempt, body.points, body.comment)
    return MarkView.of_all(assignment, marks)[0]


@router.get(PUPIL, response=list[MarkView])
def list_pupils_marks(request: HttpRequest, assignment_id: UUID, person_id: int) -> list[MarkView]:
    assignment, _ = taught(request, assignment_id)
    pupil = get_object_or_404(assignment.classroom.pupils, pk=person_id)
    marks = Mark.objects.filter(work__assignment=assignment, work__person=pupil)
    return MarkView.of_all(assignment, marks)


@router.patch(PUPIL)
def allow_pupil(
    request: HttpRequest, assignment_id: UUID, person_id: int, body: PupilAllowance
) -> None:
    """Give an extension, ask for the work again, or comment on it as a whole."""
    assignment, _ = taught(request, assignment_id)
    pupil = get_object_or_404(assignment.classroom.pupils, pk=person_id)
    changes = sent(body, assignment.classroom.zone)
    answering.allow(work_of(assignment, pupil), changes)
