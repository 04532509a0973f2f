from datetime import datetime
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from ninja import Body, Query, Router

from composer import Arrangement, Kind, Shelve, render
from motet.accounts.api import someone
from motet.accounts.identity import person_of, person_or_new_guest, rate_key
from motet.accounts.models import Person
from motet.errors import RefusedError
from motet.library import cards, exports
from motet.library.playable import Playable
from motet.library.revisions import fragments_of
from motet.rates import Rate
from motet.rooms import actions, editing, showcase
from motet.rooms.history import log_since
from motet.rooms.messages import Change, LogMessage
from motet.rooms.mixes import Mix
from motet.rooms.models import Rendering, Room
from motet.schema import Schema, Title

router = Router(tags=["rooms"])

TRIES = Rate("mixes", 1200)  # a class of visitors shares this, having only its address


class Member(Schema):
    id: int
    name: str


class RoomView(Schema):
    id: UUID
    title: str
    owner: int
    you: int
    members: list[Member]
    link: str | None  # a path; only the owner is told
    updated: datetime


class NewRoom(Schema):
    title: Title = "Untitled mashup"
    recipe: showcase.Recipe | None = None
    shelf: list[str] = []


class RoomChanges(Schema):
    title: Title | None = None
    shared: bool | None = None


def member_room(request: HttpRequest, room_id: UUID) -> Room:
    """The room, for its members. To anyone else it does not exist."""
    person = person_of(request)
    return get_object_or_404(person.rooms if person else Room.objects.none(), pk=room_id)


def _own_room(request: HttpRequest, room_id: UUID) -> Room:
    room = member_room(request, room_id)
    if room.owner_id != someone(request).pk:
        raise RefusedError("Only the room's owner can do that.", status=403)
    return room


def room_view(room: Room, viewer: Person) -> RoomView:
    you = viewer.pk
    return RoomView(
        id=room.pk,
        title=room.title,
        owner=room.owner_id,
        you=you,
        members=[Member(id=person.pk, name=str(person)) for person in room.members.all()],
        link=reverse("join", args=[room.key]) if room.key and room.owner_id == you else None,
        updated=room.updated,
    )


def _shelved(request: HttpRequest, room_id: UUID, song: str) -> cards.FragmentCards:
    if song not in Arrangement.model_validate(member_room(request, room_id).arrangement).shelf:
        raise Http404
    return cards.fragment_cards(song)


def _rendered(room: Room) -> bytes:
    if data := Rendering.objects.values_list("song", flat=True).get(room=room):
        return bytes(data)
    raise RefusedError("This room has no music yet.", status=409)


@router.get("/showcase", response=Mix)
def showcase_mix(request: HttpRequest, recipe: Query[showcase.Recipe]) -> Mix:
    """A mashup of starter pieces. It needs no account and stores nothing."""
    TRIES.count(rate_key(request))
    return showcase.play(recipe)[1]


@router.get("/showcase/notation", response=exports.Page)
def showcase_notation(
    request: HttpRequest, recipe: Query[showcase.Recipe], page: Query[exports.PageQuery]
) -> exports.Page:
    TRIES.count(rate_key(request))
    return exports.notation(showcase.play(recipe)[0], page, rate_key(request))


@router.get("/rooms", response=list[RoomView])
def list_rooms(request: HttpRequest) -> list[RoomView]:
    """The caller's rooms, the most recently changed first."""
    person = person_of(request)
    if person is None:
        return []
    return [room_view(room, person) for room in person.rooms.prefetch_related("members")]


@router.post("/rooms", response=RoomView)
def open_room(request: HttpRequest, body: NewRoom) -> RoomView:
    """A visitor who opens a room becomes a guest."""
    edits = showcase.edits_for(body.recipe) if body.recipe else []
    edits += [Shelve(song=song) for song in body.shelf]
    person = person_or_new_guest(request)
    return room_view(actions.open_room(person, body.title, edits), person)


@router.get("/rooms/{room_id}", response=RoomView)
def get_room(request: HttpRequest, room_id: UUID) -> RoomView:
    return room_view(member_room(request, room_id), someone(request))


@router.patch("/rooms/{room_id}", response=RoomView)
def change_room(request: HttpRequest, room_id: UUID, body: RoomChanges) -> RoomView:
    room = _own_room(request, room_id)
    if body.title is not None:
        actions.rename(room, body.title)
    if body.shared is not None:
        actions.share(room, body.shared)
    return room_view(room, someone(request))


@router.delete("/rooms/{room_id}")
def delete_room(request: HttpRequest, room_id: UUID) -> None:
    actions.delete(_own_room(request, room_id))


@router.delete("/rooms/{room_id}/members/{person_id}")
def remove_member(request: HttpRequest, room_id: UUID, person_id: int) -> None:
    """The owner can remove anyone else, and anyone else can leave."""
    leaving = person_id == someone(request).pk
    actions.remove((member_room if leaving else _own_room)(request, room_id), person_id)


@router.get("/rooms/{room_id}/log", response=LogMessage)
def get_log(request: HttpRequest, room_id: UUID) -> LogMessage:
    return log_since(member_room(request, room_id), 0)


@router.post("/rooms/{room_id}/log", response=LogMessage)
def post_change(request: HttpRequest, room_id: UUID, change: Body[Change]) -> LogMessage:
    """Make an edit without a socket. Sending the same id again changes nothing."""
    return editing.change(member_room(request, room_id).pk, someone(request), change)


@router.get("/rooms/{room_id}/shelf/{song}", response=cards.FragmentCards)
def shelf_cards(request: HttpRequest, room_id: UUID, song: str) -> cards.FragmentCards:
    return _shelved(request, room_id, song)


@router.get("/rooms/{room_id}/shelf/{song}/{kind}", response=Playable)
def fragment_alone(request: HttpRequest, room_id: UUID, song: str, kind: Kind) -> Playable:
    return cards.alone(song, kind, _shelved(request, room_id, song).facts.opening)


@router.get("/rooms/{room_id}/notation", response=exports.Page)
def room_notation(
    request: HttpRequest, room_id: UUID, page: Query[exports.PageQuery]
) -> exports.Page:
    return exports.notation(_rendered(member_room(request, room_id)), page, rate_key(request))


@router.get("/rooms/{room_id}/download")
def download_room(request: HttpRequest, room_id: UUID, format: exports.Format) -> HttpResponse:
    """The mix as of the latest edit, whether or not the room has heard it yet."""
    room = member_room(request, room_id)
    song = render(Arrangement.model_validate(room.arrangement), fragments_of).song
    if not song.parts:
        raise RefusedError("This room has no music yet.", status=409)
    return exports.download(song, room.title, format, rate_key(request))
