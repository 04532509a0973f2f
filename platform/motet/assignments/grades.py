"""Where each pupil stands, added up in the database so that a class's size costs no queries."""

from collections.abc import Iterable
from datetime import datetime
from typing import Literal, Self

from django.db.models import Count, Exists, OuterRef, Q, Sum

from motet.accounts.models import Person
from motet.assignments.models import Assignment, Draft, Work
from motet.schema import Schema

Stage = Literal["not started", "started", "missing", "handed in", "reopened"]


class Grade(Schema):
    points: float  # after any penalty
    penalty: float
    passed: bool | None  # None if there is no pass mark
    unconfirmed: int  # marks. Until there are none, the grade is provisional.


class PupilStanding(Schema):
    stage: Stage
    due: datetime | None  # with any extension
    extended: bool
    handed_in: datetime | None
    attempts: int
    late: bool
    grade: Grade | None

    @classmethod
    def of(cls, work: Work, grade: Grade | None = None, started: bool = False) -> Self:
        stage: Stage = "started" if started else "not started"
        if work.attempts:
            stage = "reopened" if work.reopened else "handed in"
        elif work.overdue:
            stage = "missing"
        return cls(
            stage=stage,
            due=work.due,
            extended=work.extended,
            handed_in=work.handed_in,
            attempts=work.attempts,
            late=work.late,
            grade=grade,
        )


class Standings:
    """Of some people in some assignments, from one query."""

    def __init__(self, assignments: Iterable[Assignment], people: Iterable[Person]) -> None:
        works = Work.objects.filter(assignment__in=assignments, person__in=people).annotate(
            earned=Sum("marks__points"),
            unconfirmed=Count("marks", filter=Q(marks__confirmed=False)),
            started=Exists(Draft.objects.filter(work=OuterRef("pk"))),
        )
        self._works = {(work.assignment_id, work.person_id): work for work in works}

    def work(self, assignment: Assignment, person: Person) -> Work:
        work: Work = self._works.get((assignment.pk, person.pk)) or Work(person=person)
        work.assignment = assignment
        return work

    def for_teacher(self, assignment: Assignment, person: Person) -> PupilStanding:
        work = self.work(assignment, person)
        if not (sums := self._works.get((assignment.pk, person.pk))):
            return PupilStanding.of(work)
        if sums.earned is None:
            return PupilStanding.of(work, started=sums.started)
        penalty = round(sums.earned * assignment.late_penalty / 100 * work.late, 2)
        points = round(sums.earned - penalty, 2)
        passed = None if assignment.pass_mark is None else points >= assignment.pass_mark
        grade = Grade(points=points, penalty=penalty, passed=passed, unconfirmed=sums.unconfirmed)
        return PupilStanding.of(work, grade)

    def for_pupil(self, assignment: Assignment, person: Person) -> PupilStanding:
        """With no grade until a teacher has confirmed all of it, and released it."""
        standing = self.for_teacher(assignment, person)
        if not assignment.released or (standing.grade and standing.grade.unconfirmed):
            standing.grade = None
        return standing
