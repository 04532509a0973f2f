"""Claims: a slot or a written part that only one person may change."""

from typing import Annotated
from uuid import UUID

from django.db import transaction
from pydantic import StringConstraints

from composer import KINDS
from composer.edits import Document, value_at
from motet.accounts.models import Person
from motet.errors import RefusedError
from motet.rooms import access
from motet.rooms.messages import announce_change
from motet.rooms.models import Claim, Room

Place = Annotated[
    str,
    StringConstraints(
        pattern=rf"^sections/[\w.:-]{{1,40}}/(slots/({'|'.join(KINDS)})|parts/[\w.:-]{{1,40}})$"
    ),
]


@transaction.atomic
def claim(room_id: UUID, person: Person, place: str) -> None:
    room = access.locked(room_id, person)
    access.require_editor(room, person)
    if not _exists(place, room.document):
        raise RefusedError("That has been removed.")
    held, _ = room.claims.get_or_create(place=place, defaults={"person": person})
    if held.person_id != person.pk:
        raise RefusedError(f"{held.person} has already claimed that.", 409)
    announce_change(room)


def release(room: Room, person: Person, place: str) -> None:
    if held := room.claims.filter(place=place).first():
        access.require_author(room, person, held.person_id)
        held.delete()
        announce_change(room)


def respect(standing: list[Claim], room: Room, person: Person, after: Document) -> None:
    """Refuse an edit that changes what another has claimed."""
    for held in standing:
        if held.person_id != person.pk and _held(held, room.document) != _held(held, after):
            _, section, group, name = path = held.place.split("/")
            what = f"the {name}" if group == "slots" else value_at(room.document, path)["name"]
            where = room.document["sections"][section]["name"]
            raise RefusedError(f"{held.person} has claimed {what} in {where}.", 409)


def remaining(standing: list[Claim], room: Room) -> list[Claim]:
    """A claim goes with what it was on."""
    lapsed = [held for held in standing if not _exists(held.place, room.document)]
    if lapsed:
        room.claims.filter(pk__in=[held.pk for held in lapsed]).delete()
        announce_change(room)
    return [held for held in standing if held not in lapsed]


def _exists(place: str, document: Document) -> bool:
    path = place.split("/")
    return value_at(document, path if path[2] == "parts" else path[:2]) is not None


def _held(held: Claim, document: Document) -> object:
    path = held.place.split("/")
    # Typed chords take the harmony's place, so its claim covers them.
    chords = value_at(document, [*path[:2], "chords"]) if path[2:] == ["slots", "harmony"] else None
    return _exists(held.place, document), value_at(document, path), chords
