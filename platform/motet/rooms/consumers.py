"""A person's live connection to a room."""

import uuid

from channels.db import database_sync_to_async
from django.http import Http404
from django.shortcuts import get_object_or_404
from pydantic import TypeAdapter, ValidationError
from pydantic_core import from_json

from motet.accounts.models import Person
from motet.errors import RefusedError
from motet.rates import Rate
from motet.rooms import access, presence
from motet.rooms.editing import Submission
from motet.rooms.history import log_since
from motet.rooms.messages import (
    Cue,
    Presence,
    Receipt,
    Request,
    SyncRequest,
    TouchRequest,
    announce,
    group_name,
)
from motet.rooms.models import Rendering, Room
from motet.rooms.scribe import scribe
from motet.sockets import MemberConsumer, hub
from motet.sockets.hub import Event

GESTURES = Rate("touches and cues", 600)

parse_request = TypeAdapter[Request](Request).validate_json


class RoomConsumer(MemberConsumer):
    def __init__(self) -> None:
        super().__init__()
        self.connection = uuid.uuid4().hex
        self.address = f"socket.{self.connection}"  # a group of one
        self.greeting = ""  # its latest presence

    @property
    def room_id(self) -> uuid.UUID:
        return self.scope["url_route"]["kwargs"]["room_id"]  # type: ignore[no-any-return]

    def admit(self, person: Person) -> list[str]:
        if not person.rooms.filter(pk=self.room_id).exists():
            return []
        presence.note(self.room_id, person.pk, here=True)
        return [group_name(self.room_id), self.address]

    async def opened(self) -> None:
        self._tell_room(here=True, reply_to=self.address)

    async def closed(self) -> None:
        self._tell_room(here=False)
        await database_sync_to_async(presence.note)(self.room_id, self.person.pk, False)

    def hear(self, event: Event) -> None:
        super().hear(event)
        # Presence is never stored: everyone here answers each newcomer.
        if self.greeting and event.get("reply_to") not in (None, self.address):
            hub.publish(event["reply_to"], {"text": self.greeting})

    async def answer(self, text: str | bytes) -> None:
        try:
            replies = await self._replies(parse_request(text))
        except ValidationError as error:
            problem = error.errors()[0]
            place = ".".join(map(str, problem["loc"])) or "message"
            refusal = Receipt(id=_id_in(text), refused=f"{place}: {problem['msg']}")
            replies = [refusal.model_dump_json()]
        except Http404:
            await self.close()
            return
        for reply in replies:
            await self.send(reply)

    async def _replies(self, request: Request) -> list[str]:
        if isinstance(request, SyncRequest):
            return await database_sync_to_async(self._catch_up)(request)
        try:
            if isinstance(request, TouchRequest | Cue):
                await database_sync_to_async(self._pass_on)(request)
                return []
            receipt = await scribe.take(Submission(self.room_id, self.person, request))
        except RefusedError as error:
            if isinstance(request, TouchRequest):
                return []
            receipt = Receipt(id=request.id, refused=str(error), retry=error.status == 429)
        return [receipt.model_dump_json()]

    def _tell_room(self, here: bool, at: str = "", **more: str) -> None:
        now = Presence(connection=self.connection, person=self.person.pk, here=here, at=at)
        self.greeting = now.model_dump_json()
        hub.publish(group_name(self.room_id), {"text": self.greeting, **more})

    # What runs on the database thread

    def _pass_on(self, request: TouchRequest | Cue) -> None:
        GESTURES.count(self.person.pk)
        if isinstance(request, Cue):
            access.require_owner(self._room(), self.person)
            presence.give_cue(self.room_id, request)
            announce(self.room_id, request.model_dump_json())
        else:
            self._tell_room(here=True, at=request.at)

    def _room(self) -> Room:
        return get_object_or_404(Room, pk=self.room_id, members=self.person)

    def _catch_up(self, request: SyncRequest) -> list[str]:
        room = self._room()
        replies = [log_since(room, request.seq).model_dump_json()]
        if room.heard > max(request.mix, -1):
            replies += Rendering.objects.filter(room=room).values_list("message", flat=True)
        cue = presence.latest_cue(room.pk)
        return [*replies, cue.model_dump_json()] if cue else replies


def _id_in(text: str | bytes) -> str | None:
    """The id of a malformed request, so that its sender can stop resending it."""
    try:
        return Receipt.model_validate({"id": from_json(text)["id"]}).id
    except (ValueError, TypeError, KeyError):
        return None
