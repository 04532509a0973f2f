"""Refusing, in one place, the characters that no keyboard types and PostgreSQL cannot store."""

import re
from collections.abc import Iterator

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

REFUSAL = "That text holds a NUL or half of a character. Type it again, or paste it as plain text."
UNSTORABLE = re.compile("[\0\ud800-\udfff]")
# Each escape in JSON. The group is filled for a NUL, or for a surrogate that is not in a pair.
ESCAPE = re.compile(r"\\(?:ud[89ab]..\\ud[c-f]..|(u0000|ud[89a-f]..)|.)", re.IGNORECASE)


def storable(json: str) -> bool:
    return not UNSTORABLE.search(json) and not any(ESCAPE.findall(json))


class StorableText(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *_: object) -> HttpResponse | None:
        if not any(map(UNSTORABLE.search, _fields(request))) and storable(_body(request)):
            return None
        if request.path.startswith("/api/"):
            return JsonResponse({"detail": REFUSAL}, status=400)
        return render(request, "refused.html", {"reason": REFUSAL}, status=400)


def _fields(request: HttpRequest) -> Iterator[str]:
    yield request.path
    for fields in (request.GET, request.POST):
        for name, values in fields.lists():
            yield from (name, *values)


def _body(request: HttpRequest) -> str:
    """The API reads it as JSON whatever its stated type, unless it has been read as an upload."""
    if request.method == "POST" and request.content_type == "multipart/form-data":
        return ""
    return request.body.decode(errors="surrogateescape")
