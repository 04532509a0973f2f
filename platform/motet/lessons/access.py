"""Who may take and change a lesson. To anyone else it does not exist."""

from dataclasses import dataclass

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from lattice.teaching import READY, LessonStep
from motet.accounts.identity import person_of, rate_key
from motet.accounts.models import Person
from motet.classes.access import Seat, seat_in
from motet.errors import RefusedError
from motet.lessons.models import Lesson
from motet.lessons.ready import ready_lesson
from motet.links import ID
from motet.rates import Rate

# Generous, since a class with no accounts counts as one address until each pupil first answers.
REQUESTS = Rate("questions about lessons", 3000)
CHANGED = "This lesson has just been changed. Reload the page to carry on."


@dataclass(frozen=True)
class Visit:
    lesson: Lesson
    person: Person | None  # whose answers these are; a visitor has none yet
    seat: Seat | None = None

    @property
    def teaches(self) -> bool:
        return bool(self.seat and self.seat.teaches) and not self.lesson.personal

    @property
    def edits(self) -> bool:
        mine = self.person is not None and self.lesson.owner_id == self.person.pk
        return self.teaches or (mine and not self.lesson.personal)

    def step(self, id: str) -> LessonStep:
        for step in self.lesson.plan.steps:
            if step.id == id:
                return step
        raise RefusedError(CHANGED, status=404)


def visit_to(request: HttpRequest, ref: str, write: bool | None = None) -> Visit:
    """An archived class refuses any request but a GET, unless `write` is False."""
    REQUESTS.count(rate_key(request))
    if ref in READY:
        return Visit(ready_lesson(ref), person_of(request))
    if not ID.fullmatch(ref):
        raise Http404
    lesson = get_object_or_404(Lesson.objects.light(), pk=ref, slug=None)
    seat = seat_in(request, lesson.classroom_id, write=write) if lesson.classroom_id else None
    visit = Visit(lesson, seat.person if seat else person_of(request), seat)
    someone_elses = lesson.owner_id and lesson.owner_id != (visit.person and visit.person.pk)
    if someone_elses or (lesson.hidden and not visit.teaches):
        raise Http404
    return visit


def editing(request: HttpRequest, ref: str, write: bool | None = None) -> Visit:
    visit = visit_to(request, ref, write)
    if not visit.edits:
        raise RefusedError("Only its teacher can change this lesson.", status=403)
    return visit


def leading(request: HttpRequest, ref: str) -> Visit:
    visit = visit_to(request, ref)
    if not visit.teaches:
        raise RefusedError("That is for the teacher of a class that has this lesson.", status=403)
    return visit
