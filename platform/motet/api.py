"""The JSON API, gathered from the apps. The front end's types are generated from it."""

from importlib.metadata import version
from typing import Any

from django.http import HttpRequest, HttpResponse
from ninja import NinjaAPI
from ninja.errors import ValidationError

from motet.accounts.api import Session
from motet.errors import RefusedError

api = NinjaAPI(title="Motet", version=version("motet"), auth=Session(), docs_url=None)
for module in (
    "accompany.api",
    "accounts.api",
    "addresses",
    "assignments.api",
    "classes.api",
    "jobs.api",
    "lessons.api",
    "library.api",
    "partner.api",
    "rankings.api",
    "rooms.api",
    "rules.api",
    "rules.explorer",
    "studies.api",
):
    api.add_router("", f"motet.{module}.router")


@api.exception_handler(RefusedError)
def refuse(request: HttpRequest, error: Any) -> HttpResponse:
    return api.create_response(request, {"detail": str(error)}, status=error.status)


@api.exception_handler(ValidationError)
def explain(request: HttpRequest, error: Any) -> HttpResponse:
    """Every error has the same shape: one sentence under `detail`."""
    problem = error.errors[0]
    return refuse(request, RefusedError(f"{problem['loc'][-1]}: {problem['msg']}"))
