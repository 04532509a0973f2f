"""Rooms, and the people in them."""

from typing import Annotated
from uuid import UUID

from django.db import transaction
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Router
from pydantic import Field

from composer import Change, Kind, Source, placing, shelving
from composer.arrangement import MOST_SONGS
from motet.accounts.api import someone
from motet.accounts.identity import person_of, person_or_new_guest
from motet.accounts.models import Person
from motet.links import next_key
from motet.rooms import actions, showcase
from motet.rooms.access import Standing, member_room, own_room
from motet.rooms.listing import RoomSummary, RoomView, room_view, summary
from motet.schema import Schema, Title

router = Router()


class NewRoom(Schema):
    """It may start from starter pieces by name, from songs on its shelf, or from filled slots."""

    title: Title = "Untitled song"
    recipe: showcase.Recipe | None = None
    shelf: Annotated[list[str], Field(max_length=MOST_SONGS)] = []
    slots: dict[Kind, Source] = {}
    changes: Annotated[list[Change], Field(max_length=200)] = []  # any others to start with


class RoomChanges(Schema):
    title: Title | None = None
    shared: bool | None = None
    keep_guests: bool | None = None  # when the link is turned off
    listen_shared: bool | None = None
    newcomers_edit: bool | None = None
    frozen: bool | None = None


class Appointment(Schema):
    standing: Standing


@router.get("/rooms", response=list[RoomSummary])
def list_rooms(request: HttpRequest) -> list[RoomSummary]:
    """The caller's rooms, the most recently changed first."""
    person = person_of(request)
    if person is None:
        return []
    rooms = person.rooms.prefetch_related("members")
    return [summary(room, person) for room in rooms]


@router.post("/rooms", response=RoomView)
def open_room(request: HttpRequest, body: NewRoom) -> RoomView:
    """A visitor who opens a room becomes a guest."""
    slots = (showcase.slots_for(body.recipe) if body.recipe else {}) | body.slots
    songs = dict.fromkeys([*(source.song for source in slots.values()), *body.shelf])
    changes = [shelving(song, position) for position, song in enumerate(songs)]
    changes += [placing("a", kind, source) for kind, source in slots.items()]
    person = person_or_new_guest(request)
    return room_view(actions.open_room(person, body.title, changes + body.changes), person)


@router.get("/rooms/{room_id}", response=RoomView)
def get_room(request: HttpRequest, room_id: UUID) -> RoomView:
    return room_view(member_room(request, room_id), someone(request))


@router.patch("/rooms/{room_id}", response=RoomView)
def change_room(request: HttpRequest, room_id: UUID, body: RoomChanges) -> RoomView:
    room = own_room(request, room_id)
    fields = body.model_dump(exclude_none=True, exclude={"keep_guests"})
    for switch, key in (("shared", "key"), ("listen_shared", "listen_key")):
        if switch in fields:
            fields[key] = next_key(getattr(room, key), fields.pop(switch))
    with transaction.atomic():
        actions.update(room, **fields)
        if body.shared is False and not body.keep_guests:  # the link was all that they had
            for guest in room.members.filter(role=Person.Role.GUEST).exclude(pk=room.owner_id):
                actions.remove(room, guest.pk)
    return room_view(room, someone(request))


@router.delete("/rooms/{room_id}")
def delete_room(request: HttpRequest, room_id: UUID) -> None:
    actions.delete(own_room(request, room_id))


@router.put("/rooms/{room_id}/members/{person_id}")
def appoint_member(request: HttpRequest, room_id: UUID, person_id: int, body: Appointment) -> None:
    room = own_room(request, room_id)
    actions.appoint(room, get_object_or_404(room.members, pk=person_id), body.standing)


@router.delete("/rooms/{room_id}/members/{person_id}")
def remove_member(request: HttpRequest, room_id: UUID, person_id: int) -> None:
    """The owner can remove anyone else, and anyone else can leave."""
    leaving = person_id == someone(request).pk
    room = (member_room if leaving else own_room)(request, room_id)
    actions.remove(room, person_id, bar=not leaving)
