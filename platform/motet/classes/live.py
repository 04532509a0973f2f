"""Telling a class's open pages that something has changed.

A message is only a topic's name. Pages then ask the API again, which decides what each may see.
"""

from contextlib import suppress
from typing import Any
from uuid import UUID

from asgiref.sync import async_to_sync
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.layers import get_channel_layer
from django.db import transaction

from motet.classes.models import Membership

NOT_A_MEMBER = 4404  # a close code that tells the client not to reconnect


def announce(class_id: UUID, topic: str, *, teachers_only: bool = False) -> None:
    """Once this transaction commits, refresh the pages that watch `topic`."""
    layer = get_channel_layer()
    assert layer is not None
    event = {"type": "changed", "topic": topic}
    group = _group(class_id, teachers_only)
    transaction.on_commit(lambda: async_to_sync(layer.group_send)(group, event), robust=True)


def _group(class_id: UUID, teachers_only: bool) -> str:
    return f"class.{class_id}.{'teachers' if teachers_only else 'all'}"


class ClassConsumer(AsyncWebsocketConsumer):
    async def dispatch(self, message: dict[str, Any]) -> None:
        # Channels would first visit the database thread, and so hold broadcasts behind queries.
        await getattr(self, message["type"].replace(".", "_"))(message)

    async def connect(self) -> None:
        member = await database_sync_to_async(self._member)()
        if member:
            audiences = {False, member.teaches}
            self.groups = [_group(member.classroom_id, only) for only in audiences]  # left on close
            for group in self.groups:
                await self.channel_layer.group_add(group, self.channel_name)
        await self.accept()
        if member is None:
            await self.close(NOT_A_MEMBER)

    async def changed(self, event: dict[str, Any]) -> None:
        with suppress(RuntimeError, OSError):  # the socket closed while this was queued
            await self.send(event["topic"])
            if event["topic"] == "class" and not await database_sync_to_async(self._member)():
                await self.close(NOT_A_MEMBER)

    def _member(self) -> Membership | None:
        class_id = self.scope["url_route"]["kwargs"]["class_id"]
        person_id = getattr(self.scope["user"], "pk", None)
        return Membership.objects.filter(classroom=class_id, person=person_id).first()
