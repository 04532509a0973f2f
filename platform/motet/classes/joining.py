"""Getting into a class."""

from collections.abc import Sequence

from django.db import transaction

from motet.accounts.cards import LoginCard, new_pupils
from motet.accounts.models import Person
from motet.classes.live import announce
from motet.classes.models import Classroom, Membership
from motet.errors import RefusedError

MOST_PUPILS = 500


def enrol(classroom: Classroom, names: Sequence[str]) -> list[tuple[Person, LoginCard]]:
    """Make accounts that the class looks after."""
    made = new_pupils(names)
    with transaction.atomic():
        Membership.objects.bulk_create(
            Membership(classroom=classroom, person=person, looked_after=True)
            for person in Person.objects.bulk_create(person for person, _ in made)
        )
        if classroom.pupils.count() > MOST_PUPILS:
            raise RefusedError(f"A class holds at most {MOST_PUPILS} pupils.")
        announce(classroom.pk, "people", teachers_only=True)
    return made


def admit(classroom: Classroom, person: Person) -> None:
    classroom.memberships.get_or_create(person=person)
    announce(classroom.pk, "people", teachers_only=True)
