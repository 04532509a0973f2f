from django.http import HttpRequest, HttpResponse

from motet.pages import app_page
from motet.studies.api import blind_samples


def listen(request: HttpRequest, key: str) -> HttpResponse:
    samples = blind_samples(request, key)
    return app_page(request, "listen", "Listening study", study=key, initial=samples)
