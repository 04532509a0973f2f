from django.conf import settings
from django.contrib.auth import logout
from django.http import FileResponse, HttpRequest
from ninja import Router
from ninja.security import APIKeyCookie

from motet import audit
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


def site_owner(request: HttpRequest) -> Person:
    if not (person := someone(request)).is_superuser:
        audit.warn("refused the owner's page", person=person)
        raise RefusedError("Only the site's owner can do that.", status=403)
    return person


class Naming(Schema):
    name: Name


class AccountView(Schema):
    name: str
    username: str | None  # a guest has none
    has_card: bool
    has_password: bool  # not if they have only ever signed in with their school
    school: str | None  # the site's provider, if it has one
    linked: bool  # to an account there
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
        has_password=person.has_usable_password(),
        school=settings.SCHOOL_NAME or None,
        linked=person.school_id is not None,
        may_invite=person.may_invite,
        looked_after_by=list(keepers.values_list("classroom__title", flat=True)),
    )


@router.get("/me/export")
def export_account(request: HttpRequest) -> FileResponse:
    """A zip of everything that the site holds about you."""
    return data.export(someone(request))


@router.delete("/me/school")
def unlink_school(request: HttpRequest) -> None:
    person = someone(request)
    if person.school_id and not person.has_usable_password():
        raise RefusedError("You have no password, so you could not sign in again.", status=409)
    person.school_id = None
    person.save(update_fields=["school_id"])
    audit.note("unlinked a school account", person=person)


@router.delete("/me")
def delete_account(request: HttpRequest, body: Farewell) -> None:
    """Guests, and those who sign in only with their school, have no password to give."""
    person = someone(request)
    DELETIONS.count(person.pk)
    if person.has_usable_password() and not person.check_password(body.password):
        raise RefusedError("That is not your password. Nothing was deleted.", status=403)
    data.delete(person, by=person)
    logout(request)
