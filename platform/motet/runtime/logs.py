"""The form of the log's lines, which keeps secrets out of them whoever writes them."""

import json
import logging
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from urllib.parse import unquote, urlsplit

from django.conf import settings
from django.http import HttpRequest

HIDDEN = "***"
SHORTEST = 4  # anything shorter is no secret, and hiding it would shred the line
SECRET_FIELD = re.compile("password|secret|token|code|key|state|^ref$", re.IGNORECASE)
# Each keeps its first group, and hides the rest.
SHAPES = [
    re.compile(shape)
    for shape in (
        r"(://[^\s/:@]*:)\S+(?=@)",  # the password in a URL
        r"(/)(?:[\w-]{22}|[A-Z2-9]{24})(?=[/\s'\"?]|$)",  # a link's key, or an invitation's code
        r"([?&]\w+=)[^\s&'\"]+",  # a query
        r"(DETAIL: +).*",  # PostgreSQL quotes the row
        r"(input_value=).*(?=, input_type)",  # and pydantic the input
    )
]


class Discreet(logging.Formatter):
    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")

    def format(self, record: logging.LogRecord) -> str:
        message, secrets = record.getMessage(), set(_site_secrets())
        if isinstance(request := getattr(record, "request", None), HttpRequest):
            message = _about(request, record)
            secrets.update(_request_secrets(request))
        record.message, record.asctime = message, self.formatTime(record)
        lines = [self.formatMessage(record)]
        if record.exc_info:
            lines.append(self.formatException(record.exc_info))
        text = "\n".join(lines)
        for secret in sorted(secrets, key=len, reverse=True):
            if len(secret) >= SHORTEST:
                text = text.replace(secret, HIDDEN)
        for shape in SHAPES:
            text = shape.sub(rf"\1{HIDDEN}", text)
        # Only an entry's first line starts at the margin, so nobody's text can pose as an entry.
        return "\n  ".join(
            line if line.isprintable() else repr(line)[1:-1] for line in text.splitlines()
        )


def route_of(request: HttpRequest) -> str:
    """Such as `POST /join/<slug:key>/`: the path itself may be a secret."""
    match = request.resolver_match
    return f"{request.method} /{match.route}" if match else f"{request.method} (no route)"


def _about(request: HttpRequest, record: logging.LogRecord) -> str:
    """Django's line about a request, with its route and person in place of its path."""
    # Only what has been loaded: the database may be the very thing that failed.
    session = getattr(getattr(request, "session", None), "_session_cache", {})
    person = session.get("_auth_user_id") or session.get("guest") or "none"
    words = record.getMessage().rpartition(": /")[0] or record.getMessage()
    return f"{words}: {route_of(request)} person={person}"


def _site_secrets() -> Iterator[str]:
    yield settings.SECRET_KEY
    yield os.environ.get("MOTET_OIDC_CLIENT_SECRET", "")
    for name in ("DATABASE_URL", "REDIS_URL"):
        with suppress(ValueError):
            password = urlsplit(os.environ.get(name, "")).password or ""
            yield from (password, unquote(password))


def _request_secrets(request: HttpRequest) -> Iterator[str]:
    """What an exception's message could repeat."""
    yield from (value for name, value in request.COOKIES.items() if name != "motet_theme")
    match = request.resolver_match
    sent = [request.GET, getattr(request, "_post", {}), match.kwargs if match else {}]
    with suppress(ValueError, TypeError, RecursionError):
        sent.append(dict(json.loads(getattr(request, "_body", b""))))
    for fields in sent:
        yield from (str(value) for name, value in fields.items() if SECRET_FIELD.search(str(name)))
