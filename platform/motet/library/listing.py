"""The library's pieces as the API shows them."""

from uuid import UUID

from django.urls import reverse

from composer.corrections import SongCorrection
from lattice.fragments import Kind
from motet.library import cards, revisions
from motet.library.cards import Card
from motet.library.models import Piece
from motet.library.playable import Playable
from music.starters import STARTERS


class PieceView(Card):
    id: UUID
    slug: str | None
    style: str
    blurb: str
    correction: SongCorrection
    # Only a saved fragment has these.
    kind: Kind | None
    link: str | None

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


def playable(piece: Piece) -> Playable:
    view = PieceView.of_piece(piece)
    if view.kind:
        return cards.alone(view.song, view.kind, view.facts.opening)
    return Playable.of_song(*revisions.load(view.song))
