"""A room's music: changing it, hearing it, and taking it home."""

from typing import Annotated
from uuid import UUID

from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from ninja import Body, Query, Router
from pydantic import Field

import scoring
from composer import Kind
from composer.arrangement import Id
from motet.accounts.api import someone
from motet.accounts.identity import rate_key
from motet.errors import RefusedError
from motet.flow import FlowView
from motet.library import cards, exports, fragments
from motet.library.listing import PieceView
from motet.library.models import Revision
from motet.library.playable import Playable
from motet.rates import Rate
from motet.rooms import editing, keeping, showcase, sources
from motet.rooms.access import editor_room, member_room, refuse_listener
from motet.rooms.credits import Credits, credits_of
from motet.rooms.freezing import freeze
from motet.rooms.history import log_since
from motet.rooms.messages import Changes, Edit, LogMessage, Receipt, Seq, announce_change
from motet.rooms.mixes import Mix, mix, rendered
from motet.rooms.models import Rendering, Room
from motet.rules.access import readable_style
from motet.schema import Schema

router = Router()

TRIES = Rate("mixes", 1200)  # a class of visitors shares this, having only its address


class Audition(Schema):
    changes: Changes


class WrittenToShelve(Schema):
    section: Id
    part: Id | None = None


class StyleChoice(Schema):
    ref: Annotated[str, Field(max_length=40)]


def shelved(request: HttpRequest, room_id: UUID, song: str) -> cards.Card:
    if song not in member_room(request, room_id).document["shelf"]:
        raise Http404
    return sources.card(song)


def heard_room(key: str) -> Room:
    return get_object_or_404(Room, listen_key=key)


def _notation(request: HttpRequest, room: Room, page: exports.PageQuery) -> exports.Page:
    if data := Rendering.objects.values_list("song", flat=True).get(room=room):
        return exports.notation(bytes(data), page, rate_key(request))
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


@router.get("/rooms/{room_id}/log", response=LogMessage)
def get_log(request: HttpRequest, room_id: UUID) -> LogMessage:
    return log_since(member_room(request, room_id), -1)


@router.post("/rooms/{room_id}/log", response=Receipt)
def post_edit(request: HttpRequest, room_id: UUID, edit: Body[Edit]) -> Receipt:
    """Make an edit without a socket. Sending the same id again changes nothing."""
    return editing.change(member_room(request, room_id).pk, someone(request), edit)


@router.get("/rooms/{room_id}/mix", response=Mix)
def get_mix(request: HttpRequest, room_id: UUID) -> Mix:
    TRIES.count(rate_key(request))
    return mix(member_room(request, room_id).arrangement)[1]


@router.post("/rooms/{room_id}/audition", response=Mix)
def audition(request: HttpRequest, room_id: UUID, body: Audition) -> Mix:
    """What an edit would sound like. Nothing is stored, and nobody else hears it."""
    TRIES.count(rate_key(request))
    return mix(editing.tried(member_room(request, room_id), someone(request), body.changes))[1]


@router.get("/rooms/{room_id}/flow", response=FlowView)
def flow_between(request: HttpRequest, room_id: UUID, a: str, b: str) -> FlowView:
    """The flow between two tracks, by name."""
    TRIES.count(rate_key(request))
    song = rendered(member_room(request, room_id).arrangement).song
    tracks = {part.name: song.only(index) for index, part in enumerate(song.parts)}
    if not {a, b} <= tracks.keys():
        raise RefusedError("The song no longer has that part.")
    return FlowView.of(scoring.flow(tracks[a], tracks[b]))


@router.post("/rooms/{room_id}/shelf", response=cards.Card)
def shelve_written(request: HttpRequest, room_id: UUID, body: WrittenToShelve) -> cards.Card:
    """Make a written part, or a whole section, a song on the shelf that any slot can draw on."""
    room = editor_room(request, room_id)
    return keeping.shelve_written(room, someone(request), body.section, body.part)


@router.get("/rooms/{room_id}/shelf/{song}", response=cards.FragmentCards)
def shelf_cards(request: HttpRequest, room_id: UUID, song: str) -> cards.FragmentCards:
    return cards.fragment_cards(shelved(request, room_id, song).song)


@router.get("/rooms/{room_id}/shelf/{song}/{kind}", response=Playable)
def fragment_alone(request: HttpRequest, room_id: UUID, song: str, kind: Kind) -> Playable:
    return cards.alone(song, kind, shelved(request, room_id, song).facts.opening)


@router.post("/rooms/{room_id}/fragments", response=PieceView)
def save_fragment(request: HttpRequest, room_id: UUID, body: fragments.FragmentToSave) -> PieceView:
    """Keep a fragment of a song on the shelf in one's own library."""
    song, person = shelved(request, room_id, body.song).song, someone(request)
    refuse_listener(member_room(request, room_id), person)
    revision = Revision.objects.defer("data").get(pk=song)
    return PieceView.of_piece(fragments.save(person, revision, body.kind, body.bars, body.name))


@router.post("/rooms/{room_id}/styles", response=str)
def keep_style(request: HttpRequest, room_id: UUID, body: StyleChoice) -> str:
    """Copy a style into the room. The answer is the id by which an edit can choose it."""
    room, style = editor_room(request, room_id), readable_style(request, body.ref)
    with transaction.atomic():
        announce_change(room)
        return sources.keep_style(room, style).pk


@router.get("/rooms/{room_id}/credits", response=Credits)
def get_credits(request: HttpRequest, room_id: UUID) -> Credits:
    room = member_room(request, room_id)
    return credits_of(room, room.arrangement, room.seq)


@router.get("/rooms/{room_id}/notation", response=exports.Page)
def room_notation(
    request: HttpRequest, room_id: UUID, page: Query[exports.PageQuery]
) -> exports.Page:
    return _notation(request, member_room(request, room_id), page)


@router.get("/rooms/{room_id}/download")
def download_room(
    request: HttpRequest, room_id: UUID, format: exports.Format, seq: Seq | None = None
) -> HttpResponse:
    return freeze(member_room(request, room_id), seq).download(format, rate_key(request))


@router.get("/hear/{key}/notation", response=exports.Page)
def heard_notation(request: HttpRequest, key: str, page: Query[exports.PageQuery]) -> exports.Page:
    return _notation(request, heard_room(key), page)


@router.get("/hear/{key}/download")
def download_heard(request: HttpRequest, key: str, format: exports.Format) -> HttpResponse:
    TRIES.count(rate_key(request))
    return freeze(heard_room(key)).download(format, rate_key(request))
