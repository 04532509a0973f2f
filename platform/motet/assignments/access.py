"""Who may see and change an assignment. To pupils it does not exist until it is published."""

from collections.abc import Callable
from uuid import UUID

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.utils import timezone

from motet.accounts.models import Person
from motet.assignments.models import Assignment, Item, Work
from motet.classes.access import Seat, pupil_in, seat_in, teacher_in
from motet.classes.live import announce


def seated(
    request: HttpRequest, assignment_id: UUID, check: Callable[[HttpRequest, UUID], Seat] = seat_in
) -> tuple[Assignment, Seat]:
    assignment = get_object_or_404(Assignment, pk=assignment_id)
    if not assignment.published:
        seat = seat_in(request, assignment.classroom_id, write=False)
        if not (seat.teaches or seat.previewing):
            raise Http404
    seat = check(request, assignment.classroom_id)
    assignment.classroom = seat.classroom
    return assignment, seat


def taught(request: HttpRequest, assignment_id: UUID) -> tuple[Assignment, Person]:
    assignment, seat = seated(request, assignment_id, teacher_in)
    return assignment, seat.person


def own_work(request: HttpRequest, assignment_id: UUID) -> Work:
    asked = timezone.now()
    assignment, seat = seated(request, assignment_id, pupil_in)
    work = work_of(assignment, seat.person)
    work.now = asked
    return work


def work_of(assignment: Assignment, person: Person) -> Work:
    """It is not saved until there is something to save."""
    return assignment.works.filter(person=person).first() or Work(
        assignment=assignment, person=person
    )


def item_of(assignment: Assignment, item_id: int, *, rule: bool | None = None) -> Item:
    """`rule` says whether it must be a question on a rule, or a criterion."""
    if rule not in (None, assignment.kind == Assignment.Kind.RULES):
        raise Http404
    return get_object_or_404(assignment.items, pk=item_id)


def tell_class(assignment: Assignment) -> None:
    announce(assignment.classroom_id, "assignments")


def tell_teachers(assignment: Assignment) -> None:
    announce(assignment.classroom_id, "marks", teachers_only=True)
