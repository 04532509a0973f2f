from django.http import HttpRequest, HttpResponse, QueryDict
from pydantic import ValidationError

from motet.accompany import takes
from motet.accompany.offers import titled
from motet.accounts.identity import person_of
from motet.errors import RefusedError
from motet.library import exports, revisions
from motet.library.cards import Card
from motet.pages import app_page


def accompany(request: HttpRequest) -> HttpResponse:
    """`?song=` names the melody's song. The page reads the rest of its address itself."""
    song = request.GET.get("song")
    card = Card.of(revisions.visible(song, person_of(request))) if song else None
    return app_page(request, "accompany", "Accompany a melody", card=card)


def print_take(request: HttpRequest, recipe: str) -> HttpResponse:
    """The take is in the path, as the page keeps the query for choosing a player's part."""
    try:
        take = takes.Take.model_validate(QueryDict(recipe).dict())
    except ValidationError:
        raise RefusedError("This address is not that of an accompaniment.") from None
    song = titled(take, takes.proposal(request, take))
    return exports.print_page(request, song, song.title)
