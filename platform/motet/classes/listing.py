"""A class as its pages are told it."""

from collections import defaultdict
from datetime import datetime
from uuid import UUID

from django.db.models import Count, Q

from motet.accounts.models import Person
from motet.classes.access import Seat, groups_of
from motet.classes.models import Classroom, Membership
from motet.classes.roster.names import plain
from motet.rooms import presence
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


class ClassCard(Schema):
    id: UUID
    title: str
    archived: bool
    teaches: bool
    teachers: list[str]
    pupils: int


class ClassMember(Schema):
    id: int
    name: str
    username: str
    listed_as: str
    looked_after: bool
    signed_in: datetime | None  # the last time


class ClassPeople(Schema):
    teachers: list[ClassMember]  # the longest-serving first
    pupils: list[ClassMember]


class GroupPupil(Schema):
    id: int
    name: str
    here: bool  # has the group's room open


class GroupView(Schema):
    id: int
    title: str
    room: UUID
    seq: int  # it goes up with each change in the room
    updated: datetime
    pupils: list[GroupPupil]


class ClassGroups(Schema):
    groups: list[GroupView]
    ungrouped: list[GroupPupil]


def class_cards(person: Person) -> list[ClassCard]:
    teaching = dict(person.memberships.values_list("classroom", "teaches"))
    teachers = defaultdict(list)
    staff = Membership.objects.filter(classroom__in=teaching, teaches=True)
    for member in staff.select_related("person"):
        teachers[member.classroom_id].append(str(member.person))
    pupils = Count("memberships", filter=Q(memberships__teaches=False))
    classes = Classroom.objects.filter(pk__in=teaching).annotate(size=pupils)
    return [
        ClassCard(
            id=classroom.pk,
            title=classroom.title,
            archived=classroom.archived,
            teaches=teaching[classroom.pk],
            teachers=teachers[classroom.pk],
            pupils=classroom.size,
        )
        for classroom in classes.order_by("-created")
    ]


def class_people(classroom: Classroom) -> ClassPeople:
    members = _members(classroom)
    teachers = sorted((member for member in members if member.teaches), key=lambda one: one.pk)
    return ClassPeople(
        teachers=[_member_view(member) for member in teachers],
        pupils=[_member_view(member) for member in members if not member.teaches],
    )


def class_groups(seat: Seat) -> ClassGroups:
    shown = list(groups_of(seat).select_related("room"))
    in_room = presence.here(group.room_id for group in shown)
    here = {(group.pk, person) for group in shown for person in in_room[group.room_id]}
    pupils = defaultdict(list)
    for member in _members(seat.classroom):
        if not member.teaches:
            there = (member.group_id, member.person_id) in here
            pupil = GroupPupil(id=member.person_id, name=str(member.person), here=there)
            pupils[member.group_id].append(pupil)
    return ClassGroups(
        groups=[
            GroupView(
                id=group.pk,
                title=group.room.title.removesuffix(f" · {seat.classroom}"),
                room=group.room_id,
                seq=group.room.seq,
                updated=group.room.updated,
                pupils=pupils[group.pk],
            )
            for group in shown
        ],
        ungrouped=pupils[None] if seat.teaches else [],
    )


def _members(classroom: Classroom) -> list[Membership]:
    members = classroom.memberships.select_related("person")
    return sorted(members, key=lambda member: plain(str(member.person)))


def _member_view(member: Membership) -> ClassMember:
    return ClassMember(
        id=member.person_id,
        name=str(member.person),
        username=member.person.username,
        listed_as=member.listed_as,
        looked_after=member.looked_after,
        signed_in=member.person.last_login,
    )
