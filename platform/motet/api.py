"""The JSON API, gathered from the apps. The front end's types are generated from it."""

from importlib.metadata import version
from typing import Any

from django.http import HttpRequest, HttpResponse
from ninja import NinjaAPI
from ninja.errors import ValidationError

from motet.accounts import api as accounts
from motet.errors import RefusedError
from motet.jobs import api as jobs
from motet.library import api as library
from motet.rankings import api as rankings
from motet.rooms import api as rooms
from motet.rules import api as rules
from motet.rules import explorer
from motet.studies import api as studies

api = NinjaAPI(title="Motet", version=version("motet"), auth=accounts.Session(), docs_url=None)
for app in (accounts, jobs, library, rankings, rooms, rules, explorer, studies):
    api.add_router("", app.router)


@api.exception_handler(RefusedError)
def refuse(request: HttpRequest, error: Any) -> HttpResponse:
    return api.create_response(request, {"detail": str(error)}, status=error.status)


@api.exception_handler(ValidationError)
def explain(request: HttpRequest, error: Any) -> HttpResponse:
    """Every error has the same shape: one sentence under `detail`."""
    problem = error.errors[0]
    return refuse(request, RefusedError(f"{problem['loc'][-1]}: {problem['msg']}"))
