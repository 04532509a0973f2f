"""Making a class, changing it, and previewing it as a pupil."""

import secrets
import uuid

from django.db import transaction
from django.utils.crypto import get_random_string

from motet.accounts.invitations import ALPHABET
from motet.accounts.models import Invitation, Person
from motet.classes.live import announce
from motet.classes.models import Classroom, Membership
from motet.rates import Rate
from motet.rooms import actions as rooms

NEW_CLASSES = Rate("new classes", 30)


@transaction.atomic
def open_class(teacher: Person, title: str, time_zone: str) -> Membership:
    NEW_CLASSES.count(teacher.pk)
    classroom = Classroom.objects.create(title=title, time_zone=time_zone, **new_codes())
    return classroom.memberships.create(person=teacher, teaches=True)


def new_codes() -> dict[str, str]:
    return {"code": get_random_string(8, ALPHABET), "key": secrets.token_urlsafe(16)}


@transaction.atomic
def change(classroom: Classroom, **fields: object) -> None:
    """Its groups' rooms are frozen for as long as it is archived."""
    if fields.get("archived", classroom.archived) != classroom.archived:
        for group in classroom.groups.select_related("room"):
            rooms.update(group.room, frozen=not classroom.archived)
    for name, value in fields.items():
        setattr(classroom, name, value)
    classroom.save(update_fields=fields)
    announce(classroom.pk, "class")


@transaction.atomic
def start_preview(teacher: Membership) -> Person:
    """A new stand-in, who has done nothing yet."""
    stop_preview(teacher)
    teacher.stand_in = Person.objects.create_user(
        f"stand-in:{uuid.uuid4()}", name="Preview pupil", role=Person.Role.PUPIL, is_active=False
    )
    teacher.save(update_fields=["stand_in"])
    return teacher.stand_in


def stop_preview(teacher: Membership) -> None:
    if teacher.stand_in:
        teacher.stand_in.delete()
        teacher.stand_in = None


@transaction.atomic
def delete(classroom: Classroom) -> None:
    """Its lessons, answers and grades go. People's accounts and the groups' rooms stay."""
    for teacher in classroom.memberships.exclude(stand_in=None):
        stop_preview(teacher)
    Invitation.objects.filter(teacherinvitation__classroom=classroom).delete()
    announce(classroom.pk, "class")
    classroom.delete()
