"""Broadcasts. Each crosses the channel layer once for a process, however many sockets it has."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from threading import Thread
from typing import Any, Protocol

from channels.layers import get_channel_layer
from django.db import transaction

logger = logging.getLogger(__name__)

Event = dict[str, Any]


class Listener(Protocol):
    def hear(self, event: Event) -> None: ...


class Hub:
    def __init__(self) -> None:
        self._listeners: defaultdict[str, set[Listener]] = defaultdict(set)
        self._channel = ""
        self._turn = asyncio.Lock()
        self._relay: asyncio.Task[None] | None = None

    def start(self) -> None:
        """Use the running event loop, which is the one that has the sockets."""
        self._loop = asyncio.get_running_loop()

    def size(self, group: str) -> int:
        """How many listen to a group in this process."""
        return len(self._listeners.get(group, ()))

    async def join(self, listener: Listener, groups: Iterable[str]) -> None:
        async with self._turn:
            if self._relay is None:
                self._channel = await self._layer.new_channel()
                self._relay = asyncio.create_task(self._pass_on())
            for group in groups:
                await self._layer.group_add(group, self._channel)
                self._listeners[group].add(listener)

    async def leave(self, listener: Listener, groups: Iterable[str]) -> None:
        async with self._turn:
            for group in groups:
                self._listeners[group].discard(listener)
                if not self._listeners[group]:
                    del self._listeners[group]
                    await _tried(self._layer.group_discard(group, self._channel))

    def publish(self, group: str, event: Event) -> None:
        """From any thread, without waiting. Events keep their order."""
        sending = self._layer.group_send(group, event | {"group": group})
        asyncio.run_coroutine_threadsafe(_tried(sending), self._loop)

    async def _pass_on(self) -> None:
        while True:
            event = await self._layer.receive(self._channel)
            for listener in self._listeners.get(event["group"], ()):
                listener.hear(event)

    @cached_property
    def _layer(self) -> Any:
        return get_channel_layer()

    @cached_property
    def _loop(self) -> asyncio.AbstractEventLoop:
        """For a process with no server. One lasting loop keeps one connection to Redis."""
        loop = asyncio.new_event_loop()
        Thread(target=loop.run_forever, name="broadcasts", daemon=True).start()
        return loop


hub = Hub()


def announce(group: str, text: str = "", *, recheck: bool = False) -> None:
    """Send to a group's sockets, once the current transaction has committed.

    With `recheck`, each socket first makes sure that its person still belongs.
    """
    event = {"text": text, "recheck": recheck}
    transaction.on_commit(lambda: hub.publish(group, event))


async def _tried(call: Any) -> None:
    # What is committed stands even if nobody can be told. Clients catch up when they next ask.
    try:
        await call
    except Exception as error:
        logger.warning("The channel layer is out of reach: %s", error)
