"""A class's groups."""

from typing import Annotated
from uuid import UUID

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Router
from pydantic import Field

from motet.classes import groups
from motet.classes.access import pupil_of, seat_in, teacher_in
from motet.classes.listing import ClassGroups, class_groups
from motet.rooms.history import log_since
from motet.schema import Schema

router = Router()
GROUPS = "/classes/{uuid:class_id}/groups"
RECENT = 4


class NewGroups(Schema):
    count: Annotated[int, Field(ge=0, le=30)]
    deal: bool  # share out the pupils who have no group


class GroupChoice(Schema):
    group: int | None


class GroupChange(Schema):
    seq: int
    name: str
    words: str


@router.get(GROUPS, response=ClassGroups)
def list_groups(request: HttpRequest, class_id: UUID) -> ClassGroups:
    return class_groups(seat_in(request, class_id))


@router.post(GROUPS, response=ClassGroups)
def add_groups(request: HttpRequest, class_id: UUID, body: NewGroups) -> ClassGroups:
    seat = teacher_in(request, class_id)
    groups.add(seat.classroom, seat.person, body.count, body.deal)
    return class_groups(seat)


@router.delete(GROUPS, response=ClassGroups)
def end_groups(request: HttpRequest, class_id: UUID, only: int | None = None) -> ClassGroups:
    """End every group, or `only` one. Rooms that have been used stay."""
    seat = teacher_in(request, class_id)
    groups.disband(seat.classroom, only)
    return class_groups(seat)


@router.get(GROUPS + "/{group_id}/activity", response=list[GroupChange])
def group_activity(request: HttpRequest, class_id: UUID, group_id: int) -> list[GroupChange]:
    """The last few changes in a group's room, the newest first."""
    room = get_object_or_404(teacher_in(request, class_id).classroom.groups, pk=group_id).room
    entries = [entry for entry in reversed(log_since(room, -1).entries) if entry.words][:RECENT]
    return [GroupChange(seq=entry.seq, name=entry.name, words=entry.words) for entry in entries]


@router.put("/classes/{uuid:class_id}/pupils/{person_id}/group", response=ClassGroups)
def move_pupil(
    request: HttpRequest, class_id: UUID, person_id: int, body: GroupChoice
) -> ClassGroups:
    seat = teacher_in(request, class_id)
    group = None if body.group is None else get_object_or_404(seat.classroom.groups, pk=body.group)
    groups.move(pupil_of(seat, person_id), group)
    return class_groups(seat)
