"""A person's place in classes, when their data is exported or deleted."""

from typing import Any

from django.db.models import F
from django.dispatch import receiver

from motet.accounts.data import Files, exporter, leaving
from motet.accounts.models import Person
from motet.classes import actions, people


@exporter
def classes(person: Person) -> Files:
    named = {"title": F("classroom__title"), "group_room": F("group__room__title")}
    if seats := person.memberships.values("teaches", "listed_as", "joined", **named):
        yield "classes.json", list(seats)


@receiver(leaving)
def leave_classes(person: Person, **_: Any) -> None:
    """A class goes on with its other teachers. With none it is archived, for its pupils to read."""
    for member in person.memberships.select_related("classroom"):
        people.withdraw(member)
        if not member.classroom.memberships.exists():
            actions.delete(member.classroom)
        elif not member.classroom.teachers.exists():
            actions.change(member.classroom, archived=True)
