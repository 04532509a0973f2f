"""The library's pieces as the API shows them."""

from collections.abc import Iterable
from typing import Annotated
from uuid import UUID

from django.urls import reverse
from pydantic import Field

from composer.corrections import SongCorrection
from lattice.fragments import Kind
from motet.accounts.models import Person
from motet.library import cards, revisions
from motet.library.cards import Card
from motet.library.models import Collection, Piece
from motet.library.playable import Playable
from motet.schema import Schema
from music.starters import STARTERS


class Paging(Schema):
    offset: Annotated[int, Field(ge=0, le=1_000_000)] = 0
    limit: Annotated[int, Field(ge=1, le=200)] = 50

    @property
    def rows(self) -> slice:
        return slice(self.offset, self.offset + self.limit)


class PieceView(Card):
    id: UUID
    slug: str | None
    style: str
    blurb: str
    correction: SongCorrection
    # Only a saved fragment has these.
    kind: Kind | None
    link: str | None
    # `views_of` fills these in, since they depend on who is looking.
    shared_by: str | None = None  # the name of its owner, if that is someone else
    classes: list[UUID] = []  # that the caller has shared it with
    collections: list[UUID] = []  # of the caller's, that it is in

    @classmethod
    def of_piece(cls, piece: Piece) -> "PieceView":
        card, starter = Card.of(piece.revision), STARTERS.get(piece.slug or "")
        return cls(
            **dict(card),
            id=piece.pk,
            slug=piece.slug,
            style=starter.style if starter else "",
            blurb=starter.blurb if starter else piece.origin,
            correction=piece.correction,
            kind=card.facts.kinds[0] if piece.kind else None,
            link=piece.key and reverse("shared_fragment", args=[piece.key]),
        )


def views_of(pieces: Iterable[Piece], person: Person | None) -> list[PieceView]:
    """Some `listed()` pieces as this person sees them, in a fixed number of queries."""
    pieces = list(pieces)
    views = {piece.pk: PieceView.of_piece(piece) for piece in pieces}
    if person is None:
        return list(views.values())
    others = Person.objects.in_bulk({piece.owner_id for piece in pieces} - {None, person.pk})
    for piece in pieces:
        if piece.owner_id in others:
            views[piece.pk].shared_by, views[piece.pk].link = str(others[piece.owner_id]), None
    own = [piece.pk for piece in pieces if piece.owner_id == person.pk]
    shares = Piece.classes.through.objects.filter(piece__in=own)
    for piece_id, class_id in shares.values_list("piece", "classroom"):
        views[piece_id].classes.append(class_id)
    places = Collection.pieces.through.objects.filter(piece__in=list(views))
    for piece_id, collection_id, owner_id in places.values_list(
        "piece", "collection", "collection__owner"
    ):
        if owner_id == person.pk:
            views[piece_id].collections.append(collection_id)
    return list(views.values())


def playable(piece: Piece) -> Playable:
    view = PieceView.of_piece(piece)
    if view.kind:
        return cards.alone(view.song, view.kind, view.facts.opening)
    return Playable.of_song(*revisions.load(view.song))
