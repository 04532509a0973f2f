"""A room's past: scrubbing through it, naming moments, and forking from them."""

from uuid import UUID

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Router

from composer import Change
from motet.accounts.api import someone
from motet.accounts.identity import rate_key
from motet.rooms import actions, history
from motet.rooms.access import editor_room, member_room, refuse_listener, require_author
from motet.rooms.api.music import TRIES
from motet.rooms.listing import RoomView, room_view
from motet.rooms.messages import EditMessage, Entry, Seq, announce_change
from motet.rooms.mixes import Mix
from motet.schema import Name, Schema, Title

router = Router()

PAGE = 500


class Moment(Schema):
    seq: int
    entry: Entry | None  # the last edit that led to it
    mix: Mix


class VersionName(Schema):
    name: Name


class Fork(Schema):
    title: Title


@router.get("/rooms/{room_id}/history", response=list[EditMessage])
def list_edits(request: HttpRequest, room_id: UUID, after: Seq = 0) -> list[EditMessage]:
    """The log itself, 500 edits at a time."""
    ops = member_room(request, room_id).log.filter(seq__gt=after).select_related("author")
    return [
        EditMessage(entry=history.entry(op), changes=[Change(**each) for each in op.changes])
        for op in ops.defer("inverse")[:PAGE]
    ]


@router.get("/rooms/{room_id}/history/{seq}", response=Moment)
def get_moment(request: HttpRequest, room_id: UUID, seq: Seq) -> Moment:
    TRIES.count(rate_key(request))
    room = member_room(request, room_id)
    latest = room.log.filter(seq__lte=seq).exclude(words="").last()
    entry = history.entry(latest) if latest else None
    return Moment(seq=seq, mix=history.mix_at(room, seq), entry=entry)


@router.put("/rooms/{room_id}/history/{seq}/name")
def name_version(request: HttpRequest, room_id: UUID, seq: Seq, body: VersionName) -> None:
    TRIES.count(rate_key(request))
    history.name_version(editor_room(request, room_id), someone(request), seq, body.name)


@router.delete("/rooms/{room_id}/history/{seq}/name")
def forget_version(request: HttpRequest, room_id: UUID, seq: Seq) -> None:
    room = member_room(request, room_id)
    version = get_object_or_404(room.versions.only("author"), seq=seq)
    require_author(room, someone(request), version.author_id)
    version.delete()
    announce_change(room)


@router.post("/rooms/{room_id}/history/{seq}/fork", response=RoomView)
def fork_room(request: HttpRequest, room_id: UUID, seq: Seq, body: Fork) -> RoomView:
    room, person = member_room(request, room_id), someone(request)
    refuse_listener(room, person)
    return room_view(actions.fork(room, person, seq, body.title), person)
