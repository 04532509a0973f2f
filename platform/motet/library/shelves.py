"""The places in a person's library, and how much is in each."""

from uuid import UUID

from django.db.models import Count, Q

from motet.accounts.models import Person
from motet.library import sweeping
from motet.library.models import Collection, Piece
from motet.schema import Schema


class CollectionView(Schema):
    id: UUID
    title: str
    pieces: int
    shared_by: str | None  # the name of its owner, if that is someone else
    classes: list[UUID]  # that the caller has shared it with


class TaughtClass(Schema):
    id: UUID
    title: str
    archived: bool


class Shelves(Schema):
    songs: int = 0
    fragments: int = 0
    shared: int = 0  # by others, with the caller's classes
    starters: int = 0
    deleted: int = 0
    collections: list[CollectionView] = []
    classes: list[TaughtClass] = []  # that the caller can share with


def shelves_of(person: Person | None) -> Shelves:
    if person is None:
        return Shelves(starters=Piece.objects.starters().count())
    counts = Piece.objects.visible_to(person).aggregate(
        songs=Count("pk", filter=Q(owner=person, kind="")),
        fragments=Count("pk", filter=Q(owner=person) & ~Q(kind="")),
        shared=Count("pk", filter=Q(slug=None) & ~Q(owner=person)),
        starters=Count("slug"),
    )
    seats = person.memberships.filter(teaches=True).select_related("classroom")
    classes = [TaughtClass.model_validate(s.classroom, from_attributes=True) for s in seats]
    return Shelves(
        **counts,
        deleted=sweeping.restorable(person).count(),
        collections=collection_views(list(Collection.objects.visible_to(person)), person),
        classes=sorted(classes, key=lambda each: (each.archived, each.title.casefold())),
    )


def collection_views(collections: list[Collection], person: Person) -> list[CollectionView]:
    """The person's own first, by name. Each counts only the pieces that they may see."""
    members = Collection.pieces.through.objects.filter(
        collection__in=collections, piece__in=Piece.objects.visible_to(person)
    )
    sizes = dict(members.values_list("collection").annotate(Count("piece")))
    owners = Person.objects.in_bulk({each.owner_id for each in collections} - {person.pk})
    views = {
        each.pk: CollectionView(
            id=each.pk,
            title=each.title,
            pieces=sizes.get(each.pk, 0),
            shared_by=str(owners[each.owner_id]) if each.owner_id in owners else None,
            classes=[],
        )
        for each in collections
    }
    shares = Collection.classes.through.objects.filter(
        collection__in=collections, collection__owner=person
    )
    for collection_id, class_id in shares.values_list("collection", "classroom"):
        views[collection_id].classes.append(class_id)
    return sorted(views.values(), key=lambda view: (bool(view.shared_by), view.title.casefold()))
