"""A socket that stays open for as long as its person is signed in and belongs."""

import asyncio
import random
from collections import deque
from contextlib import suppress
from types import SimpleNamespace
from typing import Any, cast

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db import Error as DatabaseError
from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.http import HttpRequest

from motet.accounts.identity import identify
from motet.accounts.models import Person
from motet.errors import outage
from motet.runtime.outages import TRY_AGAIN, report
from motet.sockets.hub import Event, announce, hub

NOT_A_MEMBER = 4404  # the one close code that tells the client not to reconnect
RECHECK_EVERY = 20, 40  # seconds, in case word of a change was lost
LONGEST_QUEUE = 1000  # messages; a client that reads more slowly loses the oldest, and syncs
# What the server raises if a socket has closed while messages for it were queued.
ALREADY_CLOSED = RuntimeError, OSError


def recheck_person(person_id: int) -> None:
    """Close those of a person's sockets, on any host, that no longer have a right to be open."""
    announce(f"person.{person_id}", recheck=True)


@receiver(post_delete, sender=Session)
def recheck_signed_out(instance: Session, **_: Any) -> None:
    held = instance.get_decoded()
    if person_id := held.get(auth.SESSION_KEY) or held.get("guest"):
        recheck_person(person_id)


class MemberConsumer(AsyncWebsocketConsumer):
    channel_layer_alias = ""  # the hub listens for it
    person: Person

    def admit(self, person: Person) -> list[str]:
        """The groups that the person may hear, or none. This runs on the database thread."""
        raise NotImplementedError

    async def opened(self) -> None:
        """Called once the person is admitted."""

    async def answer(self, text: str | bytes) -> None:
        """Called with each message from someone who still belongs."""

    async def closed(self) -> None:
        """Called at the end, if the person was admitted."""

    def hear(self, event: Event) -> None:
        if event.get("recheck"):
            self._doubt()
        if event["text"]:
            self._outbox.append(event["text"])
            self._stirred.set()

    # Channels' side

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self._groups: list[str] = []
        self._outbox = deque[str](maxlen=LONGEST_QUEUE)
        self._stirred, self._doubted = asyncio.Event(), False
        self._sender: asyncio.Task[None] | None = None
        self._verdict: asyncio.Task[bool] | None = None
        try:
            await super().__call__(scope, receive, send)
        finally:
            await hub.leave(self, self._groups)
            if self._sender:
                self._sender.cancel()
                self._timer.cancel()
                await self.closed()

    async def dispatch(self, message: dict[str, Any]) -> None:
        # Channels would first visit the database thread, even for a message that needs no query.
        try:
            await getattr(self, message["type"].replace(".", "_"))(message)
        except DatabaseError as error:
            if not (refusal := outage(error)):
                raise
            report(refusal, error)
            await self.close(TRY_AGAIN, str(refusal))

    async def connect(self) -> None:
        self._groups = await database_sync_to_async(self._standing)()
        await hub.join(self, self._groups)
        await self.accept()
        if not self._groups:
            await self.close(NOT_A_MEMBER)
            return
        self._sender = asyncio.create_task(self._keep_sending())
        self._doubt_regularly()  # the first time is for a change made just before it joined
        await self.opened()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self._sender and await self._belongs():
            await self.answer(text_data or bytes_data or "")

    async def send(self, *args: Any, **kwargs: Any) -> None:
        with suppress(*ALREADY_CLOSED):
            await super().send(*args, **kwargs)

    async def close(self, *args: Any, **kwargs: Any) -> None:
        with suppress(*ALREADY_CLOSED):
            await super().close(*args, **kwargs)

    async def _keep_sending(self) -> None:
        with suppress(*ALREADY_CLOSED):
            while await self._stirred.wait():
                self._stirred.clear()
                while await self._belongs() and self._outbox:
                    await super().send(self._outbox.popleft())

    # Whether the person still belongs

    def _doubt(self) -> None:
        self._doubted = True
        self._stirred.set()

    def _doubt_regularly(self) -> None:
        self._doubt()
        delay = random.uniform(*RECHECK_EVERY)
        self._timer = asyncio.get_running_loop().call_later(delay, self._doubt_regularly)

    async def _belongs(self) -> bool:
        """Nothing is sent or taken while there is a doubt."""
        while True:
            if self._verdict and not self._verdict.done():
                await asyncio.shield(self._verdict)
            elif self._verdict and not (self._verdict.result() and self._doubted):
                return self._verdict.result()
            else:
                self._doubted = False
                self._verdict = asyncio.create_task(self._recheck())

    async def _recheck(self) -> bool:
        with suppress(DatabaseError):
            if await database_sync_to_async(self._standing)() == self._groups:
                return True
        await self.close()  # the browser may have signed in afresh, so it should try once more
        return False

    def _standing(self) -> list[str]:
        session = SessionStore(self.scope["session"].session_key)  # as it is stored now
        user = auth.get_user(cast(HttpRequest, SimpleNamespace(session=session)))
        person = identify(user, session)
        if person is None or not person.is_active or not (groups := self.admit(person)):
            return []
        self.person = person
        return [*groups, f"person.{person.pk}"]
