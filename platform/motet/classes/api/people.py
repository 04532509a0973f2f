"""A class's pupils and teachers."""

from typing import Annotated
from uuid import UUID

from django.http import FileResponse, HttpRequest
from django.urls import reverse
from ninja import File, Query, Router, UploadedFile
from pydantic import Field

from motet.accounts import data
from motet.accounts.api import Naming, someone
from motet.accounts.cards import LoginCard, reset_password
from motet.accounts.identity import rename
from motet.accounts.models import Person
from motet.classes import joining, people, roster
from motet.classes.access import member_of, sole_ward_of, teacher_in, ward_of
from motet.classes.listing import ClassPeople, class_people
from motet.errors import RefusedError
from motet.rates import Rate
from motet.schema import Name, Schema

router = Router()
ROSTERS = Rate("class lists", 120)
CLASS = "/classes/{uuid:class_id}"
PUPIL = CLASS + "/pupils/{person_id}"


class NewPupils(Schema):
    names: Annotated[list[Name], Field(min_length=1, max_length=joining.MOST_PUPILS)]


class Enrolled(Schema):
    ids: list[int]


class CoTeacher(Schema):
    username: Annotated[str, Field(pattern=r"^\s*[\w.@+-]{1,150}\s*$")]


class TeacherLink(Schema):
    link: str


@router.get(CLASS + "/people", response=ClassPeople)
def list_people(request: HttpRequest, class_id: UUID) -> ClassPeople:
    return class_people(teacher_in(request, class_id).classroom)


@router.post(CLASS + "/roster", response=roster.RosterPreview)
def preview_roster(
    request: HttpRequest, class_id: UUID, file: File[UploadedFile], choice: Query[roster.Choice]
) -> roster.RosterPreview:
    """The names in a CSV, XLSX or text file. Nothing is stored."""
    seat = teacher_in(request, class_id)
    ROSTERS.count(seat.person.pk)
    return roster.preview(
        file.read(roster.MOST_BYTES + 1), choice, joining.names_in(seat.classroom)
    )


@router.post(CLASS + "/pupils", response=Enrolled)
def add_pupils(request: HttpRequest, class_id: UUID, body: NewPupils) -> Enrolled:
    """Make an account for each name that the class does not have yet."""
    seat = teacher_in(request, class_id)
    ROSTERS.count(seat.person.pk)
    return Enrolled(ids=[pupil.pk for pupil in joining.enrol(seat.classroom, body.names)])


@router.get(CLASS + "/cards", response=dict[int, LoginCard])
def list_cards(request: HttpRequest, class_id: UUID) -> dict[int, LoginCard]:
    """The login cards of the pupils whom the class looks after."""
    wards = teacher_in(request, class_id).classroom.memberships.filter(looked_after=True)
    return {ward.person_id: LoginCard.of(ward.person) for ward in wards.select_related("person")}


@router.patch(PUPIL)
def rename_pupil(request: HttpRequest, class_id: UUID, person_id: int, body: Naming) -> None:
    rename(ward_of(teacher_in(request, class_id), person_id), body.name)


@router.post(PUPIL + "/password", response=LoginCard)
def reset_pupil(request: HttpRequest, class_id: UUID, person_id: int) -> LoginCard:
    """This works in an archived class too, whose pupils may still want their work."""
    return reset_password(request, ward_of(teacher_in(request, class_id, write=False), person_id))


@router.get(PUPIL + "/export")
def export_pupil(request: HttpRequest, class_id: UUID, person_id: int) -> FileResponse:
    return data.export(sole_ward_of(teacher_in(request, class_id), person_id))


@router.delete(PUPIL)
def delete_pupil(request: HttpRequest, class_id: UUID, person_id: int) -> None:
    """Their account and everything in it, even if the class is archived."""
    data.delete(
        sole_ward_of(teacher_in(request, class_id, write=False), person_id), someone(request)
    )


@router.delete(CLASS + "/people/{person_id}")
def remove_person(request: HttpRequest, class_id: UUID, person_id: int) -> None:
    """Take a pupil or a teacher out of the class. They keep their account."""
    seat = teacher_in(request, class_id)
    people.remove(member_of(seat, person_id), by=seat.person)


@router.post(CLASS + "/teachers")
def add_teacher(request: HttpRequest, class_id: UUID, body: CoTeacher) -> None:
    seat = teacher_in(request, class_id)
    colleagues = Person.objects.filter(role=Person.Role.MEMBER, is_active=True)
    if not (colleague := colleagues.filter(username__iexact=body.username.strip()).first()):
        raise RefusedError("No teacher here has that username. Check it, or send them a link.")
    people.add_teacher(seat.classroom, colleague)


@router.post(CLASS + "/teachers/link", response=TeacherLink)
def invite_teacher(request: HttpRequest, class_id: UUID) -> TeacherLink:
    """A link that makes one person a teacher of the class, whether or not they have an account."""
    seat = teacher_in(request, class_id)
    invitation = people.invite_teacher(seat.classroom, seat.person)
    return TeacherLink(link=reverse("teach_class", args=[invitation.code]))
