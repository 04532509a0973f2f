from django.http import HttpRequest, HttpResponse

from lattice.rules import DIFFICULTIES
from motet.pages import app_page
from motet.rules.api import get_style, list_styles
from motet.rules.method import Knobs, Method


def styles(request: HttpRequest) -> HttpResponse:
    return app_page(request, "styles", "Rules", styles=list_styles(request), method=Method())


def style(request: HttpRequest, ref: str) -> HttpResponse:
    view = get_style(request, ref)
    return app_page(request, "style", view.title, initial=view, knobs=Knobs(), stops=DIFFICULTIES)


def curriculum(request: HttpRequest) -> HttpResponse:
    return app_page(request, "curriculum", "The curriculum")
