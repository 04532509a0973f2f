from django.conf import settings
from django.contrib.auth import logout
from django.http import FileResponse, HttpRequest
from ninja import Router
from ninja.security import APIKeyCookie

from motet.accounts import data
from motet.accounts.identity import person_of, rename
from motet.accounts.models import Person
from motet.errors import RefusedError
from motet.rates import Rate
from motet.schema import Name, Schema

router = Router(tags=["accounts"])
DELETIONS = Rate("tries at deleting your account", 5)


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


class AccountView(Schema):
    name: str
    username: str | None  # a guest has none
    has_card: bool
    may_invite: bool
    looked_after_by: list[str]  # the classes whose teachers can reset it


class Farewell(Schema):
    password: str = ""


@router.put("/me")
def set_name(request: HttpRequest, body: Naming) -> None:
    rename(someone(request), body.name)


@router.get("/me", response=AccountView)
def get_account(request: HttpRequest) -> AccountView:
    person = someone(request)
    keepers = person.memberships.filter(looked_after=True)
    return AccountView(
        name=str(person),
        username=None if person.is_guest else person.username,
        has_card=person.card_password is not None,
        may_invite=person.may_invite,
        looked_after_by=list(keepers.values_list("classroom__title", flat=True)),
    )


@router.get("/me/export")
def export_account(request: HttpRequest) -> FileResponse:
    """A zip of everything that the site holds about you."""
    return data.export(someone(request))


@router.delete("/me")
def delete_account(request: HttpRequest, body: Farewell) -> None:
    """A guest has no password to give."""
    person = someone(request)
    DELETIONS.count(person.pk)
    if not person.is_guest and not person.check_password(body.password):
        raise RefusedError("That is not your password. Nothing was deleted.", status=403)
    data.delete(person)
    logout(request)
