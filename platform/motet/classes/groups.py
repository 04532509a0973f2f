"""Splitting a class into groups. Each has a room, which its pupils and the teachers are in."""

import random
from itertools import count, islice

from django.db import transaction
from django.db.models import Count

from motet.accounts.models import Person
from motet.classes.live import announce
from motet.classes.models import Classroom, Group, Membership
from motet.errors import RefusedError
from motet.rooms import actions as rooms
from motet.rooms.models import Room

MOST_GROUPS = 100


@transaction.atomic
def add(classroom: Classroom, teacher: Person, how_many: int, deal: bool) -> None:
    """With `deal`, the pupils who have no group go at random to whichever are smallest."""
    Classroom.objects.select_for_update().get(pk=classroom.pk)
    taken = list(classroom.groups.values_list("room__title", flat=True))
    if len(taken) + how_many > MOST_GROUPS:
        raise RefusedError(f"A class can have {MOST_GROUPS} groups.")
    titles = (f"Group {number} · {classroom}"[:120] for number in count(1))
    colleagues = list(classroom.teachers.exclude(pk=teacher.pk))
    for title in islice((title for title in titles if title not in taken), how_many):
        group = classroom.groups.create(room=rooms.open_room(teacher, title))
        for colleague in colleagues:
            rooms.admit(group.room, colleague)
    if deal:
        _deal(classroom)
    announce(classroom.pk, "groups")


@transaction.atomic
def move(member: Membership, group: Group | None) -> None:
    _seat(member, group)
    announce(member.classroom_id, "groups")


@transaction.atomic
def disband(classroom: Classroom, group_id: int | None = None) -> None:
    """End one group, or all. A room that has been used stays, as an ordinary room."""
    ending = classroom.groups.all() if group_id is None else classroom.groups.filter(pk=group_id)
    for room in Room.objects.select_for_update().filter(pk__in=ending.values("room"), seq=0):
        rooms.delete(room)
    ending.delete()
    announce(classroom.pk, "groups")


def let_in(group: Group, person: Person) -> None:
    """Someone who has left their group's room may come back, unless its host put them out."""
    if not group.room.members.contains(person) and not group.room.barred.contains(person):
        rooms.admit(group.room, person)


def show_out(member: Membership) -> None:
    """Take someone out of all of a class's rooms. Those that they own go to another teacher."""
    heir = member.classroom.teachers.exclude(pk=member.person_id).first()
    for group in member.classroom.groups.filter(room__members=member.person):
        if group.room.owner_id == member.person_id:
            if heir is None:
                continue
            rooms.hand_over(group.room, heir)
        rooms.remove(group.room, member.person_id)


def _deal(classroom: Classroom) -> None:
    counted = classroom.groups.select_related("room").annotate(size=Count("memberships"))
    sizes = {group: group.size for group in counted.order_by("pk")}
    if not sizes:
        raise RefusedError("There are no groups to put them in yet.")
    waiting = classroom.memberships.filter(teaches=False, group=None).select_related("person")
    for member in random.sample(list(waiting), len(waiting)):
        smallest = min(sizes, key=sizes.__getitem__)
        sizes[smallest] += 1
        _seat(member, smallest)


def _seat(member: Membership, group: Group | None) -> None:
    if member.group and member.group.room.owner_id != member.person_id:
        rooms.remove(member.group.room, member.person_id)
    if group:
        rooms.admit(group.room, member.person)
    member.group = group
    member.save(update_fields=["group"])
