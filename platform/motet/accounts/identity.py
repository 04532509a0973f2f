"""Who is asking: someone signed in, a guest whom the session remembers, or a visitor."""

import uuid
from typing import Any

from django.conf import settings
from django.contrib.auth.signals import user_logged_in
from django.contrib.sessions.backends.base import SessionBase
from django.db import transaction
from django.dispatch import Signal, receiver
from django.http import HttpRequest

from motet import audit
from motet.accounts.guessing import address_of
from motet.accounts.models import Person
from motet.rates import Rate
from motet.runtime.transactions import apart

NEW_GUESTS = Rate("new guests", 300)  # per address, as there is nobody to count yet

# Sent with `guest` and `person` when a guest signs in. Apps hand the guest's work over.
adopted = Signal()
renamed = Signal()  # sent with `person`


def identify(user: object, session: SessionBase) -> Person | None:
    if isinstance(user, Person):
        return user
    guests = Person.objects.filter(role=Person.Role.GUEST, is_active=True)
    return guests.filter(pk=session["guest"]).first() if "guest" in session else None


def person_of(request: HttpRequest) -> Person | None:
    return identify(request.user, request.session)


def person_or_new_guest(request: HttpRequest) -> Person:
    """Visitors leave no trace until they make something. Then they become guests."""
    if person := person_of(request):
        return person
    NEW_GUESTS.count(address_of(request))
    with apart():  # what they are making may be slow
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
    return str(person.pk) if person else address_of(request)


def page_context(request: HttpRequest) -> dict[str, object]:
    # Errors raised by the outer middleware are rendered before there is a user.
    person = person_of(request) if hasattr(request, "user") else None
    return {"person": person, "school": settings.SCHOOL_NAME}


@receiver(user_logged_in)
def note_sign_in(request: HttpRequest, user: Person, **_: Any) -> None:
    audit.note("signed in", person=user, address=request.META["REMOTE_ADDR"])


@receiver(user_logged_in)
def adopt_guest(request: HttpRequest, user: Person, **_: Any) -> None:
    if guest := identify(None, request.session):
        with transaction.atomic():
            adopted.send(Person, guest=guest, person=user)
            guest.delete()
    request.session.pop("guest", None)
