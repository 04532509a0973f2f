"""A class as its pages are told it."""

from uuid import UUID

from motet.classes.access import Seat
from motet.schema import Schema


class ClassView(Schema):
    id: UUID
    title: str
    time_zone: str
    archived: bool
    teachers: list[str]
    you: int
    teaches: bool  # false while previewing
    previewing: bool


def class_view(seat: Seat) -> ClassView:
    classroom = seat.classroom
    return ClassView(
        id=classroom.pk,
        title=classroom.title,
        time_zone=classroom.time_zone,
        archived=classroom.archived,
        teachers=[str(teacher) for teacher in classroom.teachers],
        you=seat.person.pk,
        teaches=seat.teaches,
        previewing=seat.previewing,
    )
