"""What a fragment's link gives to anyone who has it."""

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Query, Router

from motet.accounts.identity import person_or_new_guest, rate_key
from motet.library import exports, fragments, revisions
from motet.library.listing import PieceView, playable
from motet.library.models import Piece
from motet.library.playable import Playable
from motet.links import KEY

router = Router(tags=["library"])


def shared_fragment(key: str) -> Piece:
    present = Piece.objects.filter(deleted=None).listed()
    return get_object_or_404(present, key=key if KEY.fullmatch(key) else "")


@router.get("/{key}/notes", response=Playable)
def shared_fragment_notes(request: HttpRequest, key: str) -> Playable:
    return playable(shared_fragment(key))


@router.get("/{key}/notation", response=exports.Page)
def shared_fragment_notation(
    request: HttpRequest, key: str, page: Query[exports.PageQuery]
) -> exports.Page:
    data = revisions.packed(str(shared_fragment(key).revision_id))
    return exports.notation(data, page, rate_key(request))


@router.post("/{key}/copy", response=PieceView)
def copy_shared_fragment(request: HttpRequest, key: str) -> PieceView:
    """Keep a copy in the caller's library."""
    shared = shared_fragment(key)
    return PieceView.of_piece(fragments.copy(shared, person_or_new_guest(request)))
