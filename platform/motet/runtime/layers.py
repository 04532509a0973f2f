"""The channel layer of the embedded server."""

import asyncio
import time
from typing import Any

from channels.layers import InMemoryChannelLayer


class ThreadSafeLayer(InMemoryChannelLayer):
    """Channels' in-memory layer, made fit for worker threads to send to.

    Its queues belong to the server's event loop. A message put there from another thread would
    wait until something else woke that loop.
    """

    _loop: asyncio.AbstractEventLoop | None = None
    _cleaned = 0.0

    async def group_add(self, group: str, channel: str) -> None:
        self._loop = asyncio.get_running_loop()
        await super().group_add(group, channel)

    async def group_send(self, group: str, message: dict[str, Any]) -> None:
        if self._loop is asyncio.get_running_loop():
            await super().group_send(group, message)
        elif self._loop and self._loop.is_running():
            asyncio.run_coroutine_threadsafe(super().group_send(group, message), self._loop)

    def _clean_expired(self) -> None:
        # The base class scans every channel on every receive.
        if time.monotonic() - self._cleaned > 1:
            self._cleaned = time.monotonic()
            super()._clean_expired()  # type: ignore[misc]
