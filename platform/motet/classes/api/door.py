"""The way in: a class's code, and joining with it."""

from typing import Annotated
from uuid import UUID

from django.contrib.auth import login
from django.http import HttpRequest
from django.urls import reverse
from ninja import Router
from pydantic import StringConstraints

from motet.accounts.api import someone
from motet.accounts.cards import LoginCard
from motet.addresses import Addresses, addresses_of
from motet.classes import actions, joining
from motet.classes.access import teacher_in
from motet.classes.models import Classroom
from motet.errors import RefusedError
from motet.schema import Name, Schema

router = Router()


class ClassDoor(Addresses):
    code: str
    locked: bool


class Joining(Schema):
    code: Annotated[str, StringConstraints(strip_whitespace=True, max_length=40)]
    name: Name | None = None  # for someone who has no account
    looked_after: bool = False  # for a pupil who has one: this class's teachers may reset it


class Joined(Schema):
    id: UUID
    title: str
    card: LoginCard | None  # if an account was made


@router.post("/classes/join", response=Joined)
def join_class(request: HttpRequest, body: Joining) -> Joined:
    """Join by a code, or by the key in a link. A newcomer gets an account, and is signed in."""
    classroom = joining.open_door(request, body.code)
    if request.user.is_authenticated:
        joining.admit(classroom, someone(request), body.looked_after)
        return Joined(id=classroom.pk, title=classroom.title, card=None)
    if body.name is None:
        raise RefusedError("Give your name, so that your teacher knows who you are.")
    made = joining.enrol(classroom, [body.name])
    if not made:
        raise RefusedError(
            f"This class already has someone called {body.name}. If that is you, sign in: your "
            "teacher can show you your login card. If not, add your surname or an initial.",
            status=409,
        )
    login(request, made[0])
    return Joined(id=classroom.pk, title=classroom.title, card=LoginCard.of(made[0]))


@router.get("/classes/{uuid:class_id}/door", response=ClassDoor)
def get_door(request: HttpRequest, class_id: UUID) -> ClassDoor:
    return _door(request, teacher_in(request, class_id).classroom)


@router.post("/classes/{uuid:class_id}/door", response=ClassDoor)
def reset_door(request: HttpRequest, class_id: UUID) -> ClassDoor:
    """A new code and link. The old ones stop working, and whoever is in stays in."""
    classroom = teacher_in(request, class_id).classroom
    actions.change(classroom, **actions.new_codes())
    return _door(request, classroom)


def _door(request: HttpRequest, classroom: Classroom) -> ClassDoor:
    ways_in = addresses_of(request, reverse("join_class", args=[classroom.key]))
    return ClassDoor(code=classroom.code, locked=classroom.locked, **dict(ways_in))
