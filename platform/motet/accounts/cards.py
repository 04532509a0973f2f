"""Login cards: the usernames and passwords that the site makes up for pupils."""

import secrets
from collections.abc import Sequence
from itertools import count
from typing import Self

from django.http import HttpRequest
from django.utils.text import slugify

from motet import audit
from motet.accounts.models import Person
from motet.schema import Schema

PLAIN = str.maketrans("łøđðıæœþ", "loddiaot")  # letters that `slugify` would drop


class LoginCard(Schema):
    name: str
    username: str
    password: str | None  # none once they have chosen their own

    @classmethod
    def of(cls, person: Person) -> Self:
        return cls(name=str(person), username=person.username, password=person.card_password)


def new_pupils(names: Sequence[str]) -> list[Person]:
    """Unsaved accounts, with usernames such as `ada417`."""
    pupils = [
        Person(name=name, username=username, role=Person.Role.PUPIL)
        for name, username in zip(names, _free_usernames(names), strict=True)
    ]
    for pupil in pupils:
        pupil.issue_card()
    return pupils


def reset_password(request: HttpRequest, person: Person) -> LoginCard:
    """This signs them out everywhere, and lifts the lock that wrong guesses have earned.

    It unlinks their school account too: whoever knew the old password may have linked their own.
    """
    person.issue_card()
    person.school_id = None
    person.save(update_fields=["password", "school_id"])
    audit.note("reset a password", by=request.user, person=person)
    return LoginCard.of(person)


def _free_usernames(names: Sequence[str]) -> list[str]:
    stems = [
        slugify(name.casefold().translate(PLAIN)).split("-")[0][:12] or "pupil" for name in names
    ]
    chosen: dict[int, str] = {}
    for attempt in count():
        wanted = {
            f"{stem}{100 + secrets.randbelow(900 * 10 ** (attempt // 3))}": place
            for place, stem in enumerate(stems)
            if place not in chosen
        }
        if not wanted:
            break
        taken = Person.objects.filter(username__in=wanted).values_list("username", flat=True)
        chosen |= {wanted[name]: name for name in wanted.keys() - {*taken, *chosen.values()}}
    return [chosen[place] for place in range(len(stems))]
