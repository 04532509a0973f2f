"""A class itself."""

from typing import Annotated
from uuid import UUID
from zoneinfo import available_timezones

from django.http import HttpRequest
from ninja import Router
from pydantic import AfterValidator

from motet.accounts.api import someone
from motet.accounts.identity import person_of
from motet.classes import actions
from motet.classes.access import membership_in, preview_key, seat_in, seat_of, teacher_in
from motet.classes.listing import ClassCard, ClassView, class_cards, class_view
from motet.errors import RefusedError
from motet.schema import Schema, Title

router = Router()
ZONES = available_timezones() - {"Factory", "localtime"}  # which browsers do not know


def _known_zone(name: str) -> str:
    if name not in ZONES:
        raise ValueError("there is no such time zone")
    return name


TimeZone = Annotated[str, AfterValidator(_known_zone)]


class NewClass(Schema):
    title: Title
    time_zone: TimeZone = "UTC"


class ClassChange(Schema):
    title: Title | None = None
    time_zone: TimeZone | None = None
    locked: bool | None = None
    archived: bool | None = None


class ClassPreview(Schema):
    on: bool


@router.get("/classes", response=list[ClassCard])
def list_classes(request: HttpRequest) -> list[ClassCard]:
    person = person_of(request)
    return class_cards(person) if person else []


@router.post("/classes", response=ClassView)
def open_class(request: HttpRequest, body: NewClass) -> ClassView:
    person = someone(request)
    if not person.may_invite:
        raise RefusedError(
            "Only a teacher can make a class. Ask a colleague for an invitation.", status=403
        )
    return class_view(seat_of(request, actions.open_class(person, body.title, body.time_zone)))


@router.get("/classes/{uuid:class_id}", response=ClassView)
def get_class(request: HttpRequest, class_id: UUID) -> ClassView:
    return class_view(seat_in(request, class_id))


@router.patch("/classes/{uuid:class_id}", response=ClassView)
def change_class(request: HttpRequest, class_id: UUID, body: ClassChange) -> ClassView:
    changes = body.model_dump(exclude_none=True)
    seat = teacher_in(request, class_id, write=changes.keys() != {"archived"})
    actions.change(seat.classroom, **changes)
    return class_view(seat)


@router.delete("/classes/{uuid:class_id}")
def delete_class(request: HttpRequest, class_id: UUID) -> None:
    """With all its lessons, answers and grades."""
    classroom = teacher_in(request, class_id, write=False).classroom
    if not classroom.archived:
        raise RefusedError("Archive the class first.", status=409)
    actions.delete(classroom)


@router.put("/classes/{uuid:class_id}/preview", response=ClassView)
def preview_class(request: HttpRequest, class_id: UUID, body: ClassPreview) -> ClassView:
    """See the class as a new pupil would. What is done meanwhile is thrown away afterwards."""
    member = membership_in(request, class_id)
    if not member.teaches:
        raise RefusedError("Only a teacher of this class can do that.", status=403)
    if body.on:
        request.session[preview_key(member)] = actions.start_preview(member).pk
    else:
        actions.stop_preview(member)
        request.session.pop(preview_key(member), None)
    return class_view(seat_of(request, member))
