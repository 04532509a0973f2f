from django.conf import settings
from django.http import HttpRequest
from ninja import Router
from ninja.security import APIKeyCookie

from motet.accounts.identity import person_of, rename
from motet.accounts.models import Person
from motet.errors import RefusedError
from motet.schema import Name, Schema

router = Router(tags=["accounts"])


class Session(APIKeyCookie):
    """Checks the CSRF token of every write. Visitors pass: each route decides what they may do."""

    param_name = settings.SESSION_COOKIE_NAME

    def authenticate(self, request: HttpRequest, key: str | None) -> bool:
        return True


def someone(request: HttpRequest) -> Person:
    if person := person_of(request):
        return person
    raise RefusedError("Sign in first.", status=401)


class Naming(Schema):
    name: Name


@router.put("/me")
def set_name(request: HttpRequest, body: Naming) -> None:
    rename(someone(request), body.name)
