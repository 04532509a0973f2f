"""Opening, sharing, copying and closing rooms, and the people in them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from django.db import transaction
from django.dispatch import receiver

from composer import Change
from motet.accounts.identity import adopted, renamed
from motet.accounts.models import Person
from motet.errors import RefusedError
from motet.rates import Rate
from motet.rooms import history, sources
from motet.rooms.access import Standing
from motet.rooms.desk import Desk
from motet.rooms.messages import announce_change
from motet.rooms.models import Claim, Comment, Op, Poll, Rendering, Room, Version, Vote
from motet.rooms.tasks import request_rendering
from motet.sockets import recheck_person

NEW_ROOMS = Rate("new rooms", 30)
MOST_MEMBERS = 500


@transaction.atomic
def open_room(
    owner: Person,
    title: str,
    changes: Sequence[Change] = (),
    songs: Iterable[object] = (),
    **fields: Any,
) -> Room:
    """A new, private room whose log begins with `changes`, one to an entry.

    They may name the revisions in `songs`, as well as those in the owner's library.
    """
    NEW_ROOMS.count(owner.pk)
    room = Room.objects.create(owner=owner, title=title, **fields)
    room.members.add(owner)
    room.hold(songs)
    Rendering.objects.create(room=room)
    desk = Desk(room, claims=[])
    for number, change in enumerate(changes):
        # Undo stops at the room as it was opened.
        desk.append(owner, [change], f"opening-{number}", next=Op.Next.NEITHER)
    Desk.store([desk])
    request_rendering()
    return room


@transaction.atomic
def fork(room: Room, person: Person, seq: int, title: str) -> Room:
    """The person's own room, with this one's history, and so its credits, up to `seq`."""
    document = history.document_at(room, seq)
    songs = room.songs.values_list("pk", flat=True)
    copy = open_room(person, title, songs=songs, seq=seq, size=room.size)
    copy.snapshots.create(seq=seq, document=document)
    copy.styles.set(room.styles.only("pk"))
    ops = list(room.log.filter(seq__lte=seq))
    reversals = Counter(op.reverses for op in ops)
    for op in ops:
        op.pk, op.room, op.next = None, copy, Op.Next.NEITHER
        op.undone = reversals[op.seq] % 2 == 1
    Op.objects.bulk_create(ops, batch_size=500)
    return copy


def update(room: Room, **fields: Any) -> None:
    for name, value in fields.items():
        setattr(room, name, value)
    room.save(update_fields=list(fields))
    announce_change(room)


@transaction.atomic
def admit(room: Room, person: Person, edits: bool = True) -> None:
    if room.members.count() >= MOST_MEMBERS:
        raise RefusedError(f"This room is full: it has {MOST_MEMBERS} people.")
    room.members.add(person)
    room.barred.remove(person)
    if not edits:
        room.listeners.add(person)
    announce_change(room)


@transaction.atomic
def appoint(room: Room, person: Person, standing: Standing) -> None:
    """Give a member a role. A host who appoints another becomes an editor."""
    if person.pk == room.owner_id and standing != "owner":
        raise RefusedError("A room keeps its host. Make someone else the host first.")
    if standing == "listener":
        room.listeners.add(person)
        room.claims.filter(person=person).delete()
    else:
        room.listeners.remove(person)
    update(room, owner=person if standing == "owner" else room.owner)


def hand_over(room: Room, person: Person) -> None:
    room.members.add(person)
    appoint(room, person, "owner")


@transaction.atomic
def remove(room: Room, person_id: int, *, bar: bool = False) -> None:
    """With `bar`, the room's link will not let them back. A listener who returns is one still."""
    if person_id == room.owner_id:
        raise RefusedError("A room keeps its host. Delete the room instead.")
    if bar:
        room.barred.add(*room.members.filter(pk=person_id))
    room.members.remove(person_id)
    room.claims.filter(person=person_id).delete()
    Vote.objects.filter(poll__room=room, person=person_id).delete()
    recheck_person(person_id)
    announce_change(room)


@transaction.atomic
def delete(room: Room) -> None:
    announce_change(room, rights=True)
    room.delete()
    sources.discard_unused()


@receiver(adopted)
def hand_over_rooms(guest: Person, person: Person, **_: Any) -> None:
    rooms = list(guest.rooms.all())
    for room in Room.objects.filter(listeners=guest).exclude(members=person):
        room.listeners.add(person)
    for room in Room.objects.filter(barred=guest).exclude(members=person):
        room.barred.add(person)
    person.rooms.add(*rooms)
    guest.own_rooms.update(owner=person)
    for made in (Op, Comment, Poll, Version):
        made.objects.filter(author=guest).update(author=person)
    Claim.objects.filter(person=guest).update(person=person)
    Vote.objects.filter(person=guest).exclude(poll__votes__person=person).update(person=person)
    for room in rooms:
        announce_change(room, rights=True)


@receiver(renamed)
def announce_name(person: Person, **_: Any) -> None:
    for room in person.rooms.all():
        announce_change(room)
