from django.http import HttpRequest, HttpResponse

from motet.pages import app_page
from motet.rankings.api import get_ranking, list_rankings


def rankings(request: HttpRequest) -> HttpResponse:
    return app_page(request, "rankings", "Rankings", rankings=list_rankings(request))


def ranking(request: HttpRequest, ref: str) -> HttpResponse:
    view = get_ranking(request, ref)
    return app_page(request, "ranking", view.title, initial=view)
