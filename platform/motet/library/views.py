from uuid import UUID

from django.http import HttpRequest, HttpResponse

from motet.library.api import get_piece
from motet.pages import app_page


def library(request: HttpRequest) -> HttpResponse:
    return app_page(request, "library", "Library")


def piece(request: HttpRequest, piece_id: UUID) -> HttpResponse:
    view = get_piece(request, piece_id)
    return app_page(request, "piece", view.title, piece=view)
