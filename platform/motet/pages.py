"""What all pages share: the front end's mount point, and refusals shown as pages."""

from django.db import connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from pydantic_core import to_jsonable_python

from motet.errors import RefusedError
from motet.runtime.static import soundfont


def app_page(
    request: HttpRequest, page: str, title: str = "", template: str = "app.html", **props: object
) -> HttpResponse:
    """A page that the front end draws, given `props`. A `pages.ts` there lists its name."""
    get_token(request)  # sets the cookie that the page's API calls echo
    boot = {"page": page, "props": to_jsonable_python(props), "soundfont": soundfont()[0]}
    return render(request, template, {"title": title, "boot": boot})


def health(request: HttpRequest) -> HttpResponse:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
    return JsonResponse({"status": "ok"})


class RefusalPages(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, RefusedError):
            return render(request, "refused.html", {"reason": error}, status=error.status)
        return None
