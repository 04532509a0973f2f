"""A person's rooms, when their data is exported or deleted."""

from typing import Any

from django.db.models import Q
from django.dispatch import receiver

from motet.accounts.data import Files, exporter, file_name, leaving
from motet.accounts.models import Person
from motet.library.personal import song_file
from motet.rooms import actions
from motet.rooms.models import Rendering, Room


@exporter
def rooms(person: Person) -> Files:
    """Of a room's log, only their own changes: also in rooms that they have left."""
    joined = set(person.rooms.values_list("pk", flat=True))
    theirs = Room.objects.filter(Q(pk__in=joined) | Q(pk__in=person.op_set.values("room")))
    for number, room in enumerate(theirs, 1):
        folder = f"rooms/{number} {file_name(room.title)}"
        changes = room.log.filter(author=person).values("seq", "created", "edit")
        yield f"{folder}/your changes.json", list(changes)
        if room.pk in joined:
            yield f"{folder}/arrangement.json", room.arrangement
            for rendering in Rendering.objects.filter(room=room).exclude(song=b""):
                yield song_file(f"{folder}/mashup", rendering.song)


@receiver(leaving)
def bequeath_rooms(person: Person, **_: Any) -> None:
    """A shared room goes to a teacher in it, or else to a pupil, or else to a guest."""
    for room in person.rooms.all():
        others = room.members.exclude(pk=person.pk).order_by("pk")
        if room.owner_id == person.pk and others:
            heir = min(others, key=lambda other: (other.is_guest, other.is_pupil))
            hand_over(room, heir)
        actions.announce_change(room)


def hand_over(room: Room, heir: Person) -> None:
    room.members.add(heir)
    room.owner = heir
    room.save(update_fields=["owner"])
