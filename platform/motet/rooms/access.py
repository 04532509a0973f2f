"""Who may do what in a room. To anyone outside it, it does not exist."""

from typing import Literal
from uuid import UUID

from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from motet.accounts.api import someone
from motet.accounts.identity import person_of
from motet.accounts.models import Person
from motet.errors import RefusedError
from motet.rooms.models import FORMAT, Room
from music.versions import check_format

Standing = Literal["owner", "editor", "listener"]


def member_room(request: HttpRequest, room_id: UUID) -> Room:
    person = person_of(request)
    room = get_object_or_404(person.rooms if person else Room.objects.none(), pk=room_id)
    check_format("room", room.format, FORMAT)
    return room


def editor_room(request: HttpRequest, room_id: UUID) -> Room:
    room = member_room(request, room_id)
    require_editor(room, someone(request))
    return room


def own_room(request: HttpRequest, room_id: UUID) -> Room:
    room = member_room(request, room_id)
    require_owner(room, someone(request))
    return room


def locked(room_id: UUID, person: Person) -> Room:
    """A member's room, which nobody else can change until this transaction ends."""
    return get_object_or_404(person.rooms.select_for_update(of=["self"]), pk=room_id)


def require_editor(room: Room, person: Person, listens: bool | None = None) -> None:
    """`listens` saves a query, for a caller who knows whether the person is a listener."""
    refuse_listener(room, person, listens)
    if room.frozen and person.pk != room.owner_id:
        raise RefusedError("The host has frozen the room, so nothing can be changed for now.", 403)


def refuse_listener(room: Room, person: Person, listens: bool | None = None) -> None:
    if listens is None:
        listens = room.listeners.contains(person)
    if listens and person.pk != room.owner_id:
        raise RefusedError("You are a listener here. The host can make you an editor.", 403)


def require_owner(room: Room, person: Person) -> None:
    if person.pk != room.owner_id:
        raise RefusedError("Only the room's host can do that.", 403)


def require_author(room: Room, person: Person, author_id: int | None) -> None:
    if person.pk not in (author_id, room.owner_id):
        raise RefusedError("Only the person who made it, or the host, can do that.", 403)
