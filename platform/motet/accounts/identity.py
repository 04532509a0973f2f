"""Who is asking: someone signed in, a guest whom the session remembers, or a visitor."""

import uuid
from dataclasses import dataclass
from typing import Any

from django.contrib.auth.signals import user_logged_in
from django.contrib.sessions.backends.base import SessionBase
from django.db import transaction
from django.dispatch import Signal, receiver
from django.http import HttpRequest

from motet.accounts.models import Person
from motet.rates import Rate

NEW_GUESTS = Rate("new guests", 300)  # per address, as there is nobody to count yet

# Sent with `guest` and `person` when a guest signs in. Apps hand the guest's work over.
adopted = Signal()
renamed = Signal()  # sent with `person`


def identify(user: object, session: SessionBase) -> Person | None:
    if isinstance(user, Person):
        return user
    return Person.objects.filter(pk=session["guest"]).first() if "guest" in session else None


def person_of(request: HttpRequest) -> Person | None:
    return identify(request.user, request.session)


def person_or_new_guest(request: HttpRequest) -> Person:
    """Visitors leave no trace until they make something. Then they become guests."""
    if person := person_of(request):
        return person
    NEW_GUESTS.count(request.META["REMOTE_ADDR"])
    guest = Person.objects.create_user(f"guest:{uuid.uuid4()}", role=Person.Role.GUEST)
    request.session["guest"] = guest.pk
    return guest


def rename(person: Person, name: str) -> None:
    person.name = name
    person.save(update_fields=["name"])
    renamed.send(Person, person=person)


def rate_key(request: HttpRequest) -> str:
    """Whom to count a request against."""
    person = person_of(request)
    return str(person.pk) if person else request.META["REMOTE_ADDR"]


@dataclass(frozen=True)
class Guesses:
    """A limit on trying secrets, where there is nobody to count yet.

    A browser's refused tries stop counting long before they could shut out the rest of its school.
    """

    what: str
    per_browser: int
    per_address: int

    def count(self, request: HttpRequest) -> None:
        Rate(self.what, self.per_browser).count(request.META.get("CSRF_COOKIE"))
        Rate(f"{self.what} from this network", self.per_address).count(request.META["REMOTE_ADDR"])


def page_context(request: HttpRequest) -> dict[str, Person | None]:
    # Errors raised by the outer middleware are rendered before there is a user.
    return {"person": person_of(request) if hasattr(request, "user") else None}


@receiver(user_logged_in)
def adopt_guest(request: HttpRequest, user: Person, **_: Any) -> None:
    if guest := identify(None, request.session):
        with transaction.atomic():
            adopted.send(Person, guest=guest, person=user)
            guest.delete()
    request.session.pop("guest", None)
