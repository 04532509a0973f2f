"""Checks made on a connection's headers, before Django reads anything."""

import json
from collections.abc import Awaitable, Callable
from contextlib import suppress
from ipaddress import ip_address
from typing import Any

from channels.security.websocket import WebsocketDenier
from django.conf import settings
from django.http.request import split_domain_port, validate_host

from motet import audit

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
        host, origin = _header(scope, b"host"), _header(scope, b"origin")
        ours = ["", settings.SITE_URL]
        if validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS):
            ours += [f"https://{host}"] if settings.HTTPS else [f"http://{host}", f"https://{host}"]
        if origin.lower() in map(str.lower, ours):
            await app(scope, receive, send)
        else:
            audit.warn("refused a socket from another site", origin=origin[:100])
            await WebsocketDenier()(scope, receive, send)

    return guarded


def behind_proxies(app: Any) -> App:
    """Take the client's address and scheme from the site's own proxies, if it has any.

    Each proxy adds an address to the end of the list. Whatever is before those, the client wrote.
    """

    async def guarded(scope: Any, receive: Any, send: Any) -> None:
        if settings.PROXIES and scope.get("client") and _is_near(scope["client"][0]):
            scope = dict(scope)
            hops = _header(scope, b"x-forwarded-for").split(",")[-settings.PROXIES :]
            with suppress(ValueError):
                scope["client"] = str(ip_address(hops[0].strip())), 0
            if _header(scope, b"x-forwarded-proto").endswith(("https", "wss")):
                scope["scheme"] = "https" if scope["type"] == "http" else "wss"
        await app(scope, receive, send)

    return guarded


def _is_near(peer: str) -> bool:
    """Whether it could be a proxy of ours: one on this computer, or on a private network."""
    return not ip_address(peer.removeprefix("::ffff:")).is_global


def _header(scope: Any, wanted: bytes) -> str:
    return b",".join(value for name, value in scope["headers"] if name == wanted).decode("latin-1")


async def _refuse(send: Any, status: int, detail: str) -> None:
    headers = [(b"content-type", b"application/json")]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": json.dumps({"detail": detail}).encode()})
