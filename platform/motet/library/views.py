from uuid import UUID

from django.http import HttpRequest, HttpResponse

from motet.library import exports, revisions
from motet.library.api import get_piece, visible_piece
from motet.library.engraving import in_key
from motet.pages import app_page


def library(request: HttpRequest) -> HttpResponse:
    return app_page(request, "library", "Library")


def piece(request: HttpRequest, piece_id: UUID) -> HttpResponse:
    view = get_piece(request, piece_id)
    return app_page(request, "piece", view.title, piece=view)


def print_piece(request: HttpRequest, piece_id: UUID) -> HttpResponse:
    revision = visible_piece(request, piece_id).revision
    return exports.print_page(request, in_key(*revisions.load(str(revision.pk))), revision.title)
