"""Giving someone from the school's provider an account: a new one, or one that they had."""

from django.conf import settings
from django.db import IntegrityError, transaction
from django.http import HttpRequest

from motet import audit
from motet.accounts.cards import new_pupils
from motet.accounts.models import Person
from motet.accounts.school.claims import Newcomer
from motet.accounts.signup import held_invitation, save_if_invited
from motet.classes import joining
from motet.classes.models import Classroom
from motet.classes.roster.names import likeness
from motet.errors import RefusedError


def role_for(request: HttpRequest, who: Newcomer) -> Person.Role | None:
    """None for a stranger, who needs a class code: anyone has an account at some provider."""
    if held_invitation(request):
        return Person.Role.MEMBER
    return who.role or (Person.Role.MEMBER if settings.OPEN_SIGNUP else None)


@transaction.atomic
def make_account(
    request: HttpRequest, who: Newcomer, name: str, classroom: Classroom | None
) -> Person:
    if classroom and likeness(name) in joining.names_in(classroom):
        raise RefusedError(
            f"This class already has someone called {name}. If that is you, link the account on "
            "your login card, below. If not, add your surname or an initial."
        )
    [person] = new_pupils([name])
    person.set_unusable_password()
    if not save_if_invited(request, person):
        role = who.role or (Person.Role.PUPIL if classroom else role_for(request, who))
        if role is None:
            raise RefusedError("You need a class code, or an invitation from a colleague.", 403)
        person.role = role
        person.save()
    link(person, who)
    if classroom:
        joining.admit(classroom, person, looked_after=False)
    return person


def link(person: Person, who: Newcomer) -> None:
    """The caller has checked their password, or has just made the account."""
    try:
        with transaction.atomic():
            free = Person.objects.filter(pk=person.pk, school_id=None, is_active=True)
            linked = free.update(school_id=who.school_id)
    except IntegrityError:
        raise RefusedError("Your school account is linked already. Sign in with it.", 409) from None
    if not linked:
        raise RefusedError("That account is switched off, or linked to another school account.")
    audit.note("linked a school account", person=person, role=person.role)
