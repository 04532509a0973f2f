from django.http import HttpRequest, HttpResponse

from motet.pages import app_page
from motet.rules.api import get_style, list_styles


def styles(request: HttpRequest) -> HttpResponse:
    return app_page(request, "styles", "Rules", styles=list_styles(request))


def style(request: HttpRequest, ref: str) -> HttpResponse:
    view = get_style(request, ref)
    return app_page(request, "style", view.title, initial=view)


def curriculum(request: HttpRequest) -> HttpResponse:
    return app_page(request, "curriculum", "The curriculum")
