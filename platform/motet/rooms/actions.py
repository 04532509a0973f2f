"""Opening, sharing and closing rooms."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.dispatch import receiver

from composer import Edit
from motet.accounts.identity import adopted, renamed
from motet.accounts.models import Person
from motet.errors import RefusedError
from motet.library import revisions
from motet.links import next_key
from motet.rates import Rate
from motet.rooms.editing import append
from motet.rooms.messages import RoomChanged, announce
from motet.rooms.models import Op, Rendering, Room
from motet.rooms.tasks import request_rendering

NEW_ROOMS = Rate("new rooms", 30)
MOST_MEMBERS = 300


@transaction.atomic
def open_room(owner: Person, title: str, edits: Sequence[Edit] = ()) -> Room:
    """A new, private room whose log begins with `edits`."""
    NEW_ROOMS.count(owner.pk)
    room = Room.objects.create(owner=owner, title=title)
    room.members.add(owner)
    for number, edit in enumerate(edits):
        append(room, owner, edit, f"opening-{number}")
    room.log.update(inverse=None)  # undo stops at the room as it was opened
    Rendering.objects.create(room=room)
    request_rendering(room.pk)
    return room


def rename(room: Room, title: str) -> None:
    room.title = title
    room.save(update_fields=["title"])
    announce_change(room)


def share(room: Room, shared: bool) -> None:
    room.key = next_key(room.key, shared)
    room.save(update_fields=["key"])
    announce_change(room)


def admit(room: Room, person: Person) -> None:
    if room.members.count() >= MOST_MEMBERS:
        raise RefusedError(f"This room is full: it has {MOST_MEMBERS} people.")
    room.members.add(person)
    announce_change(room)


def remove(room: Room, person_id: int) -> None:
    if person_id == room.owner_id:
        raise RefusedError("A room keeps its owner. Delete the room instead.")
    room.members.remove(person_id)
    announce_change(room)


@transaction.atomic
def delete(room: Room) -> None:
    announce_change(room)
    room.delete()
    revisions.discard_unused()


def announce_change(room: Room) -> None:
    announce(room.pk, RoomChanged().model_dump_json(), handler="recheck")


@receiver(adopted)
def hand_over_rooms(guest: Person, person: Person, **_: Any) -> None:
    rooms = list(guest.rooms.all())
    person.rooms.add(*rooms)
    guest.own_rooms.update(owner=person)
    Op.objects.filter(author=guest).update(author=person)
    for room in rooms:
        announce_change(room)


@receiver(renamed)
def announce_name(person: Person, **_: Any) -> None:
    for room in person.rooms.all():
        announce_change(room)
