"""What all pages share: the front end's mount point, and refusals shown as pages."""

import sys

from django.db import connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.views import defaults
from pydantic_core import to_jsonable_python

from motet.errors import FAULT, RefusedError, explained, outage
from motet.runtime.outages import report
from motet.runtime.static import soundfont

RETRY_SECONDS = 3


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
        if refusal := outage(error):
            return _unavailable(request, refusal, error)
        if not (refusal := explained(error)):
            return None
        if _wants_json(request):
            return JsonResponse({"detail": str(refusal)}, status=refusal.status)
        return render(request, "refused.html", {"reason": refusal}, status=refusal.status)


def server_error(request: HttpRequest) -> HttpResponse:
    """Django's last resort, which also gets what goes wrong in middleware."""
    error = sys.exception()
    if error and (refusal := outage(error)):
        return _unavailable(request, refusal, error)
    if _wants_json(request):
        return JsonResponse({"detail": FAULT}, status=500)
    return defaults.server_error(request)


def _unavailable(request: HttpRequest, refusal: RefusedError, error: BaseException) -> HttpResponse:
    report(refusal, error)
    response: HttpResponse
    if _wants_json(request):
        response = JsonResponse({"detail": str(refusal)}, status=refusal.status)
    else:
        returns = request.method == "GET"
        # Without the request, since finding out who is asking needs the database.
        page = render_to_string("unavailable.html", {"reason": refusal, "returns": returns})
        response = HttpResponse(page, status=refusal.status)
        if returns:
            response.headers["Refresh"] = RETRY_SECONDS
    response.headers["Retry-After"] = RETRY_SECONDS
    response._has_been_logged = True  # type: ignore[attr-defined]
    return response


def _wants_json(request: HttpRequest) -> bool:
    return request.path.startswith(("/api/", "/healthz"))
