"""Who may see and change a class. To anyone outside it, it does not exist."""

from dataclasses import dataclass
from uuid import UUID

from django.db.models import QuerySet
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from motet.accounts.identity import person_of
from motet.accounts.models import Person
from motet.classes.models import Classroom, Group, Membership
from motet.errors import RefusedError


@dataclass(frozen=True)
class Seat:
    """Someone's place in a class.

    A teacher who is previewing has a pupil's seat, and `person` is then a stand-in who is deleted
    afterwards. So store work under `seat.person`, and count only that of `classroom.pupils`.
    """

    classroom: Classroom
    person: Person
    teaches: bool
    previewing: bool = False


def seat_in(request: HttpRequest, class_id: UUID, *, write: bool | None = None) -> Seat:
    """The seat of a teacher or pupil.

    An archived class refuses writes. Any request but a GET is one, unless `write` says otherwise.
    """
    member = membership_in(request, class_id)
    seat = seat_of(request, member)
    _check_archive(request, seat, write)
    return seat


def teacher_in(request: HttpRequest, class_id: UUID, *, write: bool | None = None) -> Seat:
    seat = seat_in(request, class_id, write=False)
    if not seat.teaches:
        advice = " Stop previewing it first." if seat.previewing else ""
        raise RefusedError(f"Only a teacher of this class can do that.{advice}", status=403)
    _check_archive(request, seat, write)
    return seat


def pupil_in(request: HttpRequest, class_id: UUID, *, write: bool | None = None) -> Seat:
    seat = seat_in(request, class_id, write=False)
    if seat.teaches:
        raise RefusedError(
            "That is for pupils. Preview the class as a pupil to try it.", status=403
        )
    _check_archive(request, seat, write)
    return seat


def groups_of(seat: Seat) -> QuerySet[Group]:
    """All of them for a teacher. A pupil sees only their own."""
    groups = seat.classroom.groups.all()
    return groups if seat.teaches else groups.filter(memberships__person=seat.person)


def member_of(seat: Seat, person_id: int) -> Membership:
    person = get_object_or_404(Person, pk=person_id)  # a foreign key would choke on a huge number
    return get_object_or_404(seat.classroom.memberships.select_related("person"), person=person)


def pupil_of(seat: Seat, person_id: int) -> Membership:
    if (member := member_of(seat, person_id)).teaches:
        raise Http404
    return member


def ward_of(seat: Seat, person_id: int) -> Person:
    """A pupil whose account the class looks after, and whose password its teachers may know."""
    member = pupil_of(seat, person_id)
    if not member.looked_after:
        raise RefusedError(
            f"{member.person} brought their own account to this class, so only they can do that.",
            status=403,
        )
    return member.person


def sole_ward_of(seat: Seat, person_id: int) -> Person:
    """A ward whose data holds nothing from another teacher's class."""
    ward = ward_of(seat, person_id)
    own_classes = seat.person.memberships.filter(teaches=True).values("classroom")
    if ward.memberships.exclude(classroom__in=own_classes).exists():
        raise RefusedError(
            f"{ward} is also in a class that you do not teach. "
            "They can do this themselves, under Your account.",
            status=403,
        )
    return ward


def membership_in(request: HttpRequest, class_id: UUID) -> Membership:
    """Who someone really is to a class, whether or not they are previewing it."""
    members = Membership.objects.select_related("classroom", "person", "stand_in")
    return get_object_or_404(members, classroom=class_id, person=person_of(request))


def seat_of(request: HttpRequest, member: Membership) -> Seat:
    # The session says so, so that a teacher can preview on one device and teach from another.
    if member.stand_in and request.session.get(preview_key(member)) == member.stand_in_id:
        return Seat(member.classroom, member.stand_in, teaches=False, previewing=True)
    return Seat(member.classroom, member.person, member.teaches)


def preview_key(member: Membership) -> str:
    return f"preview:{member.classroom_id}"


def _check_archive(request: HttpRequest, seat: Seat, write: bool | None) -> None:
    writing = request.method not in ("GET", "HEAD") if write is None else write
    if writing and seat.classroom.archived:
        raise RefusedError("This class is archived, so nothing in it can be changed.", status=409)
