"""Collections, and sharing pieces and collections with a class."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models.signals import post_delete
from django.dispatch import receiver

from motet.accounts.models import Person
from motet.classes.models import Classroom, Membership
from motet.errors import RefusedError
from motet.library.models import Collection, Piece

MOST_COLLECTIONS = 200  # of one person

PieceShare, CollectionShare = Piece.classes.through, Collection.classes.through


@transaction.atomic
def collect(person: Person, title: str, pieces: Sequence[UUID]) -> Collection:
    if Collection.objects.filter(owner=person).count() >= MOST_COLLECTIONS:
        raise RefusedError(f"You have {MOST_COLLECTIONS} collections. Delete one first.")
    collection = Collection.objects.create(owner=person, title=title)
    change(collection, add=pieces)
    return collection


@transaction.atomic
def change(
    collection: Collection,
    title: str | None = None,
    add: Sequence[UUID] = (),
    remove: Sequence[UUID] = (),
) -> None:
    visible = Piece.objects.visible_to(collection.owner).filter(pk__in=add).only("pk")
    if len(visible) < len(set(add)):
        raise RefusedError("One of those songs is no longer in your library.")
    collection.pieces.add(*visible)
    Collection.pieces.through.objects.filter(collection=collection, piece__in=remove).delete()
    if title:
        collection.title = title
        collection.save(update_fields=["title"])


@transaction.atomic
def share(
    teacher: Person, classroom: Classroom, pieces: Sequence[UUID], collections: Sequence[UUID]
) -> None:
    """Only what is the teacher's own, so nobody passes on what was shared with them."""
    songs = Piece.objects.owned_by(teacher).filter(pk__in=pieces).only("pk")
    sets = Collection.objects.filter(owner=teacher, pk__in=collections)
    if not songs and not sets:
        raise RefusedError("You can share only your own songs and collections.", 403)
    PieceShare.objects.bulk_create(
        (PieceShare(piece=song, classroom=classroom) for song in songs), ignore_conflicts=True
    )
    for collection in sets:
        collection.classes.add(classroom)


@transaction.atomic
def unshare(
    owner: Person, class_id: UUID, pieces: Sequence[UUID], collections: Sequence[UUID]
) -> None:
    """Rooms, rankings and hand-ins keep the revisions that they were given."""
    PieceShare.objects.filter(classroom=class_id, piece__owner=owner, piece__in=pieces).delete()
    CollectionShare.objects.filter(
        classroom=class_id, collection__owner=owner, collection__in=collections
    ).delete()


@receiver(post_delete, sender=Membership)
def withdraw_shares(instance: Membership, **_: Any) -> None:
    """A teacher who leaves a class takes their songs with them."""
    classroom, owner = instance.classroom_id, instance.person_id
    PieceShare.objects.filter(classroom=classroom, piece__owner=owner).delete()
    CollectionShare.objects.filter(classroom=classroom, collection__owner=owner).delete()
