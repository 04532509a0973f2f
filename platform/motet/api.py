"""The JSON API, gathered from the apps. The front end's types are generated from it."""

from importlib.metadata import version
from typing import Annotated, Any

from django.http import HttpRequest, HttpResponse
from ninja import NinjaAPI, Query
from ninja.errors import ValidationError
from pydantic import StringConstraints

from motet.accounts.api import Session, someone
from motet.addresses import Addresses, addresses_of
from motet.errors import RefusedError

Page = Annotated[str, StringConstraints(pattern=r"^/[\w/-]{0,200}$")]

api = NinjaAPI(title="Motet", version=version("motet"), auth=Session(), docs_url=None)
for module in (
    "accompany.api",
    "accounts.api",
    "assignments.api",
    "classes.api",
    "jobs.api",
    "lessons.api",
    "library.api",
    "owner.api",
    "partner.api",
    "rankings.api",
    "rooms.api",
    "rules.api",
    "rules.explorer",
    "search.api",
    "studies.api",
):
    api.add_router("", f"motet.{module}.router")


@api.get("/addresses", response=Addresses, tags=["links"])
def get_addresses(request: HttpRequest, path: Query[Page]) -> Addresses:
    """A page of this site as links and QR codes that others can open."""
    someone(request)
    return addresses_of(request, path)


@api.exception_handler(RefusedError)
def refuse(request: HttpRequest, error: Any) -> HttpResponse:
    return api.create_response(request, {"detail": str(error)}, status=error.status)


@api.exception_handler(ValidationError)
def explain(request: HttpRequest, error: Any) -> HttpResponse:
    """Every error has the same shape: one sentence under `detail`."""
    problem = error.errors[0]
    return refuse(request, RefusedError(f"{problem['loc'][-1]}: {problem['msg']}"))
