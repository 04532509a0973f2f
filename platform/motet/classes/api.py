from typing import Annotated
from uuid import UUID
from zoneinfo import available_timezones

from django.contrib.auth import login
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Router
from pydantic import AfterValidator

from motet.accounts.api import someone
from motet.accounts.cards import LoginCard
from motet.classes import actions, joining
from motet.classes.access import membership_in, preview_key, seat_in, seat_of, teacher_in
from motet.classes.listing import ClassView, class_view
from motet.classes.models import Classroom, Membership
from motet.errors import RefusedError
from motet.schema import Name, Schema, Title

router = Router(tags=["classes"])
ZONES = available_timezones()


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


class Joining(Schema):
    code: str
    name: Name | None = None


class Joined(Schema):
    id: UUID
    card: LoginCard | None


@router.get("/classes")
def list_classes(request: HttpRequest) -> list[ClassView]:
    members = Membership.objects.filter(person=request.user.pk)
    return [class_view(seat_of(request, member)) for member in members]


@router.post("/classes")
def open_class(request: HttpRequest, body: NewClass) -> ClassView:
    person = someone(request)
    if not person.may_invite:
        raise RefusedError("Only a teacher's account can make a class.", status=403)
    return class_view(seat_of(request, actions.open_class(person, body.title, body.time_zone)))


@router.post("/classes/join")
def join_class(request: HttpRequest, body: Joining) -> Joined:
    classroom = get_object_or_404(Classroom, code=body.code, locked=False, archived=False)
    if request.user.is_authenticated:
        joining.admit(classroom, someone(request))
        return Joined(id=classroom.pk, card=None)
    [(pupil, card)] = joining.enrol(classroom, [body.name or "Pupil"])
    login(request, pupil)
    return Joined(id=classroom.pk, card=card)


@router.get("/classes/{uuid:class_id}")
def get_class(request: HttpRequest, class_id: UUID) -> ClassView:
    return class_view(seat_in(request, class_id))


@router.patch("/classes/{uuid:class_id}")
def change_class(request: HttpRequest, class_id: UUID, body: ClassChange) -> ClassView:
    seat = teacher_in(request, class_id, write=body.archived is None)
    actions.change(seat.classroom, **body.model_dump(exclude_none=True))
    return class_view(seat)


@router.get("/classes/{uuid:class_id}/door")
def get_door(request: HttpRequest, class_id: UUID) -> dict[str, str]:
    return {"code": teacher_in(request, class_id).classroom.code}


@router.put("/classes/{uuid:class_id}/preview")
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
