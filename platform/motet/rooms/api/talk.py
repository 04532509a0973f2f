"""Claims, comments and votes."""

from uuid import UUID

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Router

from motet.accounts.api import someone
from motet.accounts.identity import rate_key
from motet.rooms import claims, editing, talk
from motet.rooms.access import editor_room, member_room, require_author
from motet.rooms.api.music import TRIES
from motet.rooms.messages import announce_change
from motet.rooms.mixes import Mix, mix
from motet.schema import Schema

router = Router()


class Claiming(Schema):
    place: claims.Place
    claimed: bool


class Ballot(Schema):
    option: int


@router.put("/rooms/{room_id}/claims")
def set_claim(request: HttpRequest, room_id: UUID, body: Claiming) -> None:
    """The host can release anyone's."""
    room, person = member_room(request, room_id), someone(request)
    talk.REMARKS.count(person.pk)
    if body.claimed:
        claims.claim(room.pk, person, body.place)
    else:
        claims.release(room, person, body.place)


@router.post("/rooms/{room_id}/comments")
def add_comment(request: HttpRequest, room_id: UUID, body: talk.NewComment) -> None:
    talk.comment(member_room(request, room_id), someone(request), body)


@router.delete("/rooms/{room_id}/comments/{comment_id}")
def delete_comment(request: HttpRequest, room_id: UUID, comment_id: int) -> None:
    room = member_room(request, room_id)
    comment = get_object_or_404(room.comments, pk=comment_id)
    require_author(room, someone(request), comment.author_id)
    comment.delete()
    announce_change(room)


@router.post("/rooms/{room_id}/polls")
def open_poll(request: HttpRequest, room_id: UUID, body: talk.NewPoll) -> None:
    talk.open_poll(editor_room(request, room_id), someone(request), body)


@router.get("/rooms/{room_id}/polls/{poll_id}/options/{option}", response=Mix)
def hear_option(request: HttpRequest, room_id: UUID, poll_id: int, option: int) -> Mix:
    """The song as it would be now if this alternative won."""
    TRIES.count(rate_key(request))
    room = member_room(request, room_id)
    changes = talk.alternative(get_object_or_404(room.polls, pk=poll_id), option).edit(room)
    return mix(editing.tried(room, someone(request), changes))[1]


@router.put("/rooms/{room_id}/polls/{poll_id}/vote")
def cast_vote(request: HttpRequest, room_id: UUID, poll_id: int, body: Ballot) -> None:
    talk.vote(member_room(request, room_id).pk, someone(request), poll_id, body.option)


@router.put("/rooms/{room_id}/polls/{poll_id}/winner")
def settle_poll(request: HttpRequest, room_id: UUID, poll_id: int, body: Ballot) -> None:
    talk.settle(member_room(request, room_id).pk, someone(request), poll_id, body.option)


@router.delete("/rooms/{room_id}/polls/{poll_id}")
def delete_poll(request: HttpRequest, room_id: UUID, poll_id: int) -> None:
    room = member_room(request, room_id)
    poll = get_object_or_404(room.polls, pk=poll_id)
    require_author(room, someone(request), poll.author_id)
    poll.delete()
    announce_change(room)
