from django.http import HttpRequest, HttpResponse

from motet.pages import app_page


def music_search(request: HttpRequest) -> HttpResponse:
    return app_page(request, "musicSearch", "Search by music")
