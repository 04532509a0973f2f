"""Checks made on a connection's headers, before Django reads anything."""

import json
from collections.abc import Awaitable, Callable
from typing import Any
from urllib.parse import urlsplit

from channels.security.websocket import WebsocketDenier

App = Callable[[Any, Any, Any], Awaitable[None]]


def limit_body(app: App, most: int) -> App:
    """Refuse a request body over `most` bytes, which Django would first spool to disk."""

    async def guarded(scope: Any, receive: Any, send: Any) -> None:
        headers = dict(scope["headers"])
        if b"transfer-encoding" in headers:
            await _refuse(send, 411, "Send a Content-Length header with the request.")
        elif int(headers.get(b"content-length", 0)) > most:
            await _refuse(send, 413, f"That file is too large. The limit is {most >> 20} MB.")
        else:
            await app(scope, receive, send)

    return guarded


def same_origin(app: Any) -> App:
    """Refuse a socket opened by another site's page. Programs send no origin, and may pass."""

    async def guarded(scope: Any, receive: Any, send: Any) -> None:
        headers = dict(scope["headers"])
        origin = headers.get(b"origin")
        foreign = origin is not None and urlsplit(origin).netloc != headers.get(b"host")
        await (WebsocketDenier() if foreign else app)(scope, receive, send)

    return guarded


async def _refuse(send: Any, status: int, detail: str) -> None:
    headers = [(b"content-type", b"application/json")]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": json.dumps({"detail": detail}).encode()})
