"""What the site's owner can do to an account."""

from typing import Literal, cast

from django.db import transaction
from django.http import HttpRequest

from motet import audit
from motet.accounts import cards, data
from motet.accounts.models import Person
from motet.errors import RefusedError

Role = Literal["pupil", "member", "owner"]


@transaction.atomic
def switch(by: Person, person: Person, on: bool) -> None:
    """An account that is off keeps its work, but nobody can use it or its invitations."""
    _take_turn(by, person)
    person.is_active = on
    person.save(update_fields=["is_active"])
    if not on:
        person.invitations.filter(used=False).delete()
    audit.note(f"switched an account {'on' if on else 'off'}", by=by, person=person)


@transaction.atomic
def set_role(by: Person, person: Person, role: Role) -> None:
    _take_turn(by, person)
    _require_account(person)
    if role == "pupil":
        if person.memberships.filter(teaches=True).exists():
            raise RefusedError(f"{person} teaches a class, and must leave it first.")
        person.invitations.filter(used=False).delete()
    else:
        # Or their old teachers could still sign in as them.
        person.memberships.update(looked_after=False)
        if person.is_pupil and person.card_password:
            raise RefusedError(
                f"{person}'s teachers can read their login card. "
                "They must first choose their own password, under Your account."
            )
    person.role = Person.Role.PUPIL if role == "pupil" else Person.Role.MEMBER
    person.is_superuser = role == "owner"
    person.save(update_fields=["role", "is_superuser"])
    audit.note("changed a role", by=by, person=person, role=role)


@transaction.atomic
def reset_password(request: HttpRequest, person: Person) -> cards.LoginCard:
    _take_turn(cast(Person, request.user), person)
    _require_account(person)
    return cards.reset_password(request, person)


@transaction.atomic
def delete(by: Person, person: Person) -> None:
    _take_turn(by, person)
    data.delete(person, by)


def _take_turn(by: Person, person: Person) -> None:
    """Owners act one at a time and never on themselves, so that the site always keeps one."""
    owners = Person.objects.select_for_update().filter(is_superuser=True, is_active=True)
    if by not in list(owners.order_by("pk")):
        raise RefusedError("Only the site's owner can do that.", status=403)
    if by == person:
        raise RefusedError("That is your own account. Change it under Your account.")


def _require_account(person: Person) -> None:
    if person.is_guest:
        raise RefusedError(f"{person} is a guest, who has no account to change.")
