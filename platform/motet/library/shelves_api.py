"""Keeping a library in order: collections, sharing with a class, and deleting with undo."""

from datetime import datetime
from typing import Annotated
from uuid import UUID

from django.http import HttpRequest
from ninja import Query, Router
from pydantic import Field

from motet.accounts.api import someone
from motet.accounts.identity import person_of, person_or_new_guest
from motet.classes.access import teacher_in
from motet.library import sharing, sweeping
from motet.library.access import own_collection
from motet.library.listing import Paging, PieceView
from motet.library.pieces import MOST_PIECES
from motet.library.shelves import CollectionView, Shelves, collection_views, shelves_of
from motet.schema import Schema, Title

router = Router(tags=["library"])

Ids = Annotated[list[UUID], Field(max_length=MOST_PIECES)]


class SomePieces(Schema):
    pieces: Ids = []


class PiecesToRestore(Schema):
    pieces: Ids | None  # null for all


class NewCollection(SomePieces):
    title: Title


class CollectionChanges(Schema):
    title: Title | None = None
    add: Ids = []
    remove: Ids = []


class ClassShare(SomePieces):
    classroom: UUID
    collections: Annotated[list[UUID], Field(max_length=sharing.MOST_COLLECTIONS)] = []
    shared: bool


class DeletedPiece(Schema):
    piece: PieceView
    until: datetime  # it can be restored


@router.get("/shelves", response=Shelves)
def get_shelves(request: HttpRequest) -> Shelves:
    """The caller's collections and classes, and how many pieces are in each place."""
    return shelves_of(person_of(request))


@router.post("/collections", response=CollectionView)
def make_collection(request: HttpRequest, body: NewCollection) -> CollectionView:
    person = person_or_new_guest(request)
    return collection_views([sharing.collect(person, body.title, body.pieces)], person)[0]


@router.patch("/collections/{collection_id}", response=CollectionView)
def change_collection(
    request: HttpRequest, collection_id: UUID, body: CollectionChanges
) -> CollectionView:
    collection = own_collection(request, collection_id)
    sharing.change(collection, body.title, body.add, body.remove)
    return collection_views([collection], collection.owner)[0]


@router.delete("/collections/{collection_id}")
def delete_collection(request: HttpRequest, collection_id: UUID) -> None:
    """Its pieces stay in the library."""
    own_collection(request, collection_id).delete()


@router.post("/shares")
def share_with_class(request: HttpRequest, body: ClassShare) -> None:
    """Share one's own pieces and collections with a class that one teaches, or stop."""
    teacher = someone(request)
    classroom = teacher_in(request, body.classroom, write=body.shared).classroom
    if body.shared:
        sharing.share(teacher, classroom, body.pieces, body.collections)
    else:
        sharing.unshare(teacher, classroom.pk, body.pieces, body.collections)


@router.get("/deleted-pieces", response=list[DeletedPiece])
def list_deleted(request: HttpRequest, page: Query[Paging]) -> list[DeletedPiece]:
    """The latest first."""
    if (person := person_of(request)) is None:
        return []
    pieces = sweeping.restorable(person).listed().order_by("-deleted", "-created")
    return [
        DeletedPiece(piece=PieceView.of_piece(piece), until=piece.deleted + sweeping.KEPT_FOR)
        for piece in pieces[page.rows]
        if piece.deleted
    ]


@router.post("/deleted-pieces", response=list[UUID])
def delete_pieces(request: HttpRequest, body: SomePieces) -> list[UUID]:
    """Delete those of these pieces that are the caller's own, and say which they were."""
    return sweeping.delete(someone(request), body.pieces)


@router.post("/deleted-pieces/restore")
def restore_pieces(request: HttpRequest, body: PiecesToRestore) -> None:
    sweeping.restore(someone(request), body.pieces)


@router.delete("/deleted-pieces")
def delete_for_good(request: HttpRequest) -> None:
    """They can no longer be restored. Rooms, rankings and hand-ins still keep what they use."""
    sweeping.delete_for_good(someone(request))
