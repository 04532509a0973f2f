"""A person's live connection to a room."""

import uuid
from contextlib import suppress
from typing import Any

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.http import Http404
from django.shortcuts import get_object_or_404
from pydantic import TypeAdapter, ValidationError
from pydantic_core import from_json

from motet.accounts.identity import identify
from motet.accounts.models import Person
from motet.errors import RefusedError
from motet.rates import Rate
from motet.rooms import access, editing, presence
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
from motet.rooms.tasks import request_rendering

NOT_A_MEMBER = 4404  # a close code that tells the client not to reconnect
# What the server raises if a socket has closed while messages for it were queued. Its `disconnect`
# is queued too, and must still run.
ALREADY_CLOSED = RuntimeError, OSError

GESTURES = Rate("touches and cues", 600)

parse_request = TypeAdapter[Request](Request).validate_json


class RoomConsumer(AsyncWebsocketConsumer):
    person: Person | None = None
    touching = ""

    async def dispatch(self, message: dict[str, Any]) -> None:
        # Channels would first visit the database thread, and so hold broadcasts behind queries.
        await getattr(self, message["type"].replace(".", "_"))(message)

    async def send(self, *args: Any, **kwargs: Any) -> None:
        with suppress(*ALREADY_CLOSED):
            await super().send(*args, **kwargs)

    async def close(self, *args: Any, **kwargs: Any) -> None:
        with suppress(*ALREADY_CLOSED):
            await super().close(*args, **kwargs)

    async def connect(self) -> None:
        self.room_id: uuid.UUID = self.scope["url_route"]["kwargs"]["room_id"]
        self.connection = uuid.uuid4().hex
        await self.accept()
        self.person = await database_sync_to_async(self._member)()
        if self.person is None:
            await self.close(NOT_A_MEMBER)
            return
        await self.channel_layer.group_add(group_name(self.room_id), self.channel_name)
        await self._tell_room("arrival", here=True)

    async def disconnect(self, code: int) -> None:
        if self.person:
            await self.channel_layer.group_discard(group_name(self.room_id), self.channel_name)
            await self._tell_room("forward", here=False)
            await database_sync_to_async(presence.note)(self.room_id, self.person.pk, False)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        try:
            replies = await database_sync_to_async(self._answer)(text_data or bytes_data or "")
        except Http404:
            await self.close()
            return
        for reply in replies:
            await self.send(reply)

    # What the channel layer delivers

    async def forward(self, event: dict[str, Any]) -> None:
        await self.send(event["text"])

    async def recheck(self, event: dict[str, Any]) -> None:
        if await database_sync_to_async(self._member)():
            await self.forward(event)
        else:
            await self.close()

    async def arrival(self, event: dict[str, Any]) -> None:
        """Presence is never stored: everyone here answers each newcomer."""
        await self.forward(event)
        if event["from"] != self.channel_name:
            answer = {"type": "forward", "text": self._presence(here=True)}
            await self.channel_layer.send(event["from"], answer)

    async def _tell_room(self, handler: str, here: bool) -> None:
        event = {"type": handler, "text": self._presence(here), "from": self.channel_name}
        await self.channel_layer.group_send(group_name(self.room_id), event)

    def _presence(self, here: bool) -> str:
        assert self.person is not None
        return Presence(
            connection=self.connection, person=self.person.pk, here=here, at=self.touching
        ).model_dump_json()

    # What runs on the database thread

    def _member(self) -> Person | None:
        """The person, for as long as they are signed in and belong here."""
        session = self.scope["session"]
        person = self.person or identify(self.scope["user"], session)
        signed_in = person and session.exists(session.session_key or "")
        return person if person and signed_in and person.rooms.filter(pk=self.room_id) else None

    def _answer(self, text: str | bytes) -> list[str]:
        person = self._member()
        if person is None:
            raise Http404
        try:
            request = parse_request(text)
        except ValidationError as error:
            problem = error.errors()[0]
            place = ".".join(map(str, problem["loc"])) or "message"
            return [
                Receipt(id=_id_in(text), refused=f"{place}: {problem['msg']}").model_dump_json()
            ]
        if isinstance(request, SyncRequest):
            presence.note(self.room_id, person.pk, here=True)
            return self._catch_up(request)
        try:
            if isinstance(request, TouchRequest | Cue):
                self._pass_on(request, person)
                return []
            receipt = editing.change(self.room_id, person, request)
        except RefusedError as error:
            if isinstance(request, TouchRequest):
                return []
            receipt = Receipt(id=request.id, refused=str(error), retry=error.status == 429)
        return [receipt.model_dump_json()]

    def _pass_on(self, request: TouchRequest | Cue, person: Person) -> None:
        GESTURES.count(person.pk)
        if isinstance(request, Cue):
            access.require_owner(self._room(), person)
            presence.give_cue(self.room_id, request)
            announce(self.room_id, request.model_dump_json())
        else:
            self.touching = request.at
            announce(self.room_id, self._presence(here=True))

    def _room(self) -> Room:
        return get_object_or_404(Room, pk=self.room_id)

    def _catch_up(self, request: SyncRequest) -> list[str]:
        room = self._room()
        renderings = Rendering.objects.filter(room=room)
        if renderings.filter(seq__lt=room.seq).exists():
            request_rendering(room.pk)
        newer = renderings.filter(seq__gt=max(request.mix, -1)).values_list("message", flat=True)
        replies = [log_since(room, request.seq).model_dump_json(), *newer]
        cue = presence.latest_cue(room.pk)
        return [*replies, cue.model_dump_json()] if cue else replies


def _id_in(text: str | bytes) -> str | None:
    """The id of a malformed request, so that its sender can stop resending it."""
    try:
        return Receipt.model_validate({"id": from_json(text)["id"]}).id
    except (ValueError, TypeError, KeyError):
        return None
