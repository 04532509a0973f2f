from uuid import UUID

from django.http import HttpRequest, HttpResponse

from lattice.fragments import BELOW
from motet.accounts.identity import person_of
from motet.library import exports, links, revisions
from motet.library.access import visible_piece
from motet.library.api import get_piece
from motet.library.cards import fragment_cards
from motet.library.engraving import in_key
from motet.library.shelves import shelves_of
from motet.library.sweeping import KEPT_FOR
from motet.pages import app_page


def library(request: HttpRequest) -> HttpResponse:
    return app_page(request, "library", "Library", shelves=shelves_of(person_of(request)))


def deleted(request: HttpRequest) -> HttpResponse:
    return app_page(request, "deleted", "Recently deleted", days=KEPT_FOR.days)


def piece(request: HttpRequest, piece_id: UUID) -> HttpResponse:
    view, shelves = get_piece(request, piece_id), shelves_of(person_of(request))
    if view.kind:
        glimpses = fragment_cards(view.song).glimpses
        return app_page(
            request, "fragment", view.title, piece=view, glimpses=glimpses, shelves=shelves
        )
    return app_page(request, "piece", view.title, piece=view, below=BELOW, shelves=shelves)


def print_piece(request: HttpRequest, piece_id: UUID) -> HttpResponse:
    revision = visible_piece(request, piece_id).revision
    return exports.print_page(request, in_key(*revisions.load(str(revision.pk))), revision.title)


def shared_fragment(request: HttpRequest, key: str) -> HttpResponse:
    card = fragment_cards(str(links.shared_fragment(key).revision_id))
    return app_page(request, "sharedFragment", card.title, card=card, key=key)
