"""Answering while the database, Redis or the disk cannot be used."""

import json
import logging
import time
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from motet.errors import RefusedError, outage

if TYPE_CHECKING:  # logging is set up before the apps are
    from motet.runtime.guards import App

TRY_AGAIN = 4503  # a socket's close code
LOG_EVERY = 10  # seconds

logger = logging.getLogger(__name__)
_logged: dict[str, float] = {}


def report(refusal: RefusedError, error: BaseException) -> None:
    """Log an outage now and then, not once for each request that meets it."""
    if time.monotonic() - _logged.get(str(refusal), -LOG_EVERY) >= LOG_EVERY:
        _logged[str(refusal)] = time.monotonic()
        cause = " ".join(str(error).split())
        logger.error("Answering %s: %s: %s", refusal.status, type(error).__name__, cause)


class Brief(logging.Filter):
    """Libraries log a whole traceback each time they find a service away."""

    def filter(self, record: logging.LogRecord) -> bool:
        if record.exc_info and outage(error := record.exc_info[1]):
            record.msg, record.args = f"{record.getMessage()} ({error})", None
            record.exc_info = None
        return True


def explain(app: "App") -> "App":
    """For what Django's own handling never sees: sockets, and spooling an upload to disk."""

    async def explaining(scope: Any, receive: Any, send: Any) -> None:
        try:
            await app(scope, receive, send)
        except Exception as error:
            if not (refusal := outage(error)):
                raise
            report(refusal, error)
            with suppress(RuntimeError, OSError):  # it has been answered, or nobody is there
                for message in _last_words(scope["type"], refusal):
                    await send(message)

    return explaining


def _last_words(protocol: str, refusal: RefusedError) -> list[dict[str, Any]]:
    if protocol == "websocket":
        return [{"type": "websocket.close", "code": TRY_AGAIN, "reason": str(refusal)}]
    headers = [(b"content-type", b"application/json")]
    return [
        {"type": "http.response.start", "status": refusal.status, "headers": headers},
        {"type": "http.response.body", "body": json.dumps({"detail": str(refusal)}).encode()},
    ]
