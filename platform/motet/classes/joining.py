"""Getting into a class."""

from collections.abc import Sequence

from django.db import transaction
from django.http import HttpRequest

from motet.accounts.cards import new_pupils
from motet.accounts.guessing import Guesses
from motet.accounts.invitations import bare
from motet.accounts.models import Person
from motet.classes.live import announce
from motet.classes.models import Classroom, Membership
from motet.classes.roster.names import likeness
from motet.errors import RefusedError
from motet.links import KEY

MOST_PUPILS = 500
CODES = Guesses("class codes", 10, 100, "scan the class's QR code")


def open_door(request: HttpRequest, code: str) -> Classroom:
    """The class with this code or key, if it may be joined."""
    if KEY.fullmatch(code):  # too long to guess, so a QR code works however much others guess
        found = Classroom.objects.filter(key=code).first()
    else:
        CODES.count_browser(request)
        CODES.count_address(request)
        if found := Classroom.objects.filter(code=bare(code)).first():
            CODES.was_right(request)
    if found is None:
        raise RefusedError(
            "No class has that code. Check it, or ask your teacher if it has changed.", status=404
        )
    closed = found.locked or found.archived
    if closed and not found.memberships.filter(person=request.user.pk).exists():
        raise RefusedError("This class is closed to new pupils. Ask your teacher to open it.", 403)
    return found


@transaction.atomic
def enrol(classroom: Classroom, names: Sequence[str]) -> list[Person]:
    """Make accounts that the class looks after, for the names that it does not have yet."""
    _take_turn(classroom)
    present = names_in(classroom)
    wanted = {likeness(name): name for name in names if likeness(name) not in present}
    _check_places(classroom, len(wanted))
    pupils = Person.objects.bulk_create(new_pupils(list(wanted.values())))
    Membership.objects.bulk_create(
        Membership(classroom=classroom, person=pupil, looked_after=True, listed_as=pupil.name)
        for pupil in pupils
    )
    announce(classroom.pk, "people", teachers_only=True)
    return pupils


@transaction.atomic
def admit(classroom: Classroom, person: Person, looked_after: bool) -> None:
    """Let in an account that exists already. Only a pupil's can be put in the class's care."""
    _take_turn(classroom)
    member = classroom.memberships.filter(person=person)
    if not member.exists():
        _check_places(classroom, 1)
        classroom.memberships.create(person=person, listed_as=person.name)
    if looked_after and person.is_pupil:
        member.update(looked_after=True)
    announce(classroom.pk, "people", teachers_only=True)


def names_in(classroom: Classroom) -> dict[str, str]:
    """Each pupil's name, by the likeness of that name and of the one that they came in with."""
    pupils = classroom.memberships.filter(teaches=False).values_list("person__name", "listed_as")
    return {likeness(known): name for name, listed in pupils for known in (name, listed)}


def _take_turn(classroom: Classroom) -> None:
    Classroom.objects.select_for_update().filter(pk=classroom.pk).first()


def _check_places(classroom: Classroom, wanted: int) -> None:
    free = MOST_PUPILS - classroom.pupils.count()
    if wanted > free:
        raise RefusedError(f"A class holds {MOST_PUPILS} pupils, and this one has room for {free}.")
