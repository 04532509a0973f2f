from django.http import HttpRequest, HttpResponse

from composer.art import PRESETS, Settings
from motet.library import exports
from motet.pages import app_page
from motet.partner import works


def composer(request: HttpRequest) -> HttpResponse:
    return app_page(
        request,
        "compose",
        "Composer",
        presets={name: preset._asdict() for name, preset in PRESETS.items()},
        fields=Settings.model_json_schema()["properties"],
        mostTurns=works.MOST_TURNS,
        mostPlayed=works.MOST_PLAYED,
    )


def print_work(request: HttpRequest, work: str) -> HttpResponse:
    song = works.linked(request, work)
    return exports.print_page(request, song, song.title)
