"""One address on loopback in front of several web processes, which take requests in turn."""

import asyncio
from contextlib import suppress
from itertools import cycle
from threading import Thread


class Balancer:
    def __init__(self, ports):
        self._ports = cycle(ports)

    def __enter__(self):
        self._loop = asyncio.new_event_loop()
        self._thread = Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        opening = asyncio.start_server(self._pass_on, "127.0.0.1", 0, backlog=1024)
        self._server = asyncio.run_coroutine_threadsafe(opening, self._loop).result()
        self.port = self._server.sockets[0].getsockname()[1]
        return self

    def __exit__(self, *_):
        asyncio.run_coroutine_threadsafe(self._close(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    async def _close(self):
        self._server.close()
        others = asyncio.all_tasks() - {asyncio.current_task()}
        for task in others:
            task.cancel()
        await asyncio.gather(*others, return_exceptions=True)

    async def _pass_on(self, asking, answer):
        with suppress(OSError, EOFError, asyncio.CancelledError):
            head = await asking.readuntil(b"\r\n\r\n")
            answering, request = await asyncio.open_connection("127.0.0.1", next(self._ports))
            # A connection to each request, so that a person's next one goes to another process.
            request.write(head.replace(b"Connection: keep-alive", b"Connection: close"))
            await asyncio.gather(_pipe(asking, request), _pipe(answering, answer))
        answer.close()


async def _pipe(reader, writer):
    try:
        with suppress(OSError):
            while data := await reader.read(1 << 16):
                writer.write(data)
                await writer.drain()
    finally:
        writer.close()
