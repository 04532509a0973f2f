"""Who may see and change pieces and collections. To anyone else, they do not exist."""

from uuid import UUID

from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from motet.accounts.api import someone
from motet.accounts.identity import person_of
from motet.errors import RefusedError
from motet.library.models import Collection, Piece


def visible_piece(request: HttpRequest, piece_id: UUID) -> Piece:
    return get_object_or_404(Piece.objects.visible_to(person_of(request)).listed(), pk=piece_id)


def own_piece(request: HttpRequest, piece_id: UUID) -> Piece:
    person = someone(request)
    piece = get_object_or_404(Piece.objects.visible_to(person).listed(), pk=piece_id, slug=None)
    _check_owner(request, piece)
    return piece


def correctable_piece(request: HttpRequest, piece_id: UUID) -> Piece:
    """The caller's own, or a starter, of which they get a copy."""
    piece = visible_piece(request, piece_id)
    if not piece.slug:
        _check_owner(request, piece)
    return piece


def visible_collection(request: HttpRequest, collection_id: UUID) -> Collection:
    return get_object_or_404(Collection.objects.visible_to(person_of(request)), pk=collection_id)


def own_collection(request: HttpRequest, collection_id: UUID) -> Collection:
    someone(request)
    _check_owner(request, collection := visible_collection(request, collection_id))
    return collection


def _check_owner(request: HttpRequest, thing: Piece | Collection) -> None:
    if thing.owner_id != someone(request).pk:
        raise RefusedError(f"{thing.owner} shared this with you, and only they can change it.", 403)
