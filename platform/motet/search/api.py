from collections.abc import Sequence
from typing import Annotated
from uuid import UUID

from django.http import HttpRequest
from ninja import Query, Router
from pydantic import Field

from composer.arrangement import Bars
from motet.accounts.identity import person_of, rate_key
from motet.accounts.models import Person
from motet.errors import RefusedError
from motet.library.glimpses import Glimpse
from motet.library.listing import Paging, PieceView, views_of
from motet.library.models import Collection, Piece
from motet.library.playable import Playable
from motet.rates import Rate
from motet.schema import Schema, tidied
from motet.search import by_music, by_words
from motet.search.filters import Filters, fact, narrowed
from motet.search.glimpses import glimpse
from music.similarity import Aspect

router = Router(tags=["search"])

BY_MUSIC = Rate("searches by music", 600)
BarNumber = Annotated[int, Field(ge=0, le=65_535)]


class Paged(Filters, Paging):
    limit: Annotated[int, Field(ge=1, le=100)] = 30


class WordSearch(Paged):
    q: Annotated[str, Field(max_length=200), tidied] = ""
    sort: by_words.Sort = "best"


class MusicSearch(Paged):
    by: Aspect = "melody"
    music: Annotated[str, Field(max_length=1_000)] = ""  # typed notes, chords or a pattern
    like: UUID | None = None  # or else a piece
    first: BarNumber | None = None  # and some of its bars
    last: BarNumber | None = None


class SearchResults(Schema):
    total: int
    pieces: list[PieceView]
    forgiven: bool  # nothing has the words as typed, so these are near misses


class MusicMatch(Schema):
    piece: PieceView
    words: str
    likeness: float  # from 0 to 1
    bars: Bars  # where it is most alike
    query_bars: Bars  # what those bars are like
    glimpse: Glimpse


class MusicResults(Schema):
    total: int
    matches: list[MusicMatch]
    glimpse: Glimpse  # of what was asked
    heard: Playable | None  # what was typed
    unready: int  # songs that cannot be searched by their music for a moment


class SearchChoices(Schema):
    metres: list[str]
    collections: dict[str, str]  # titles, by id


@router.get("/search", response=SearchResults)
def search(request: HttpRequest, query: Query[WordSearch]) -> SearchResults:
    """A page of the pieces that the caller may see, by words and facts. With neither, all."""
    person = person_of(request)
    found = by_words.find(person, narrowed(person, query), query.q, query.sort)
    pieces = list(_views(found.ids[query.rows], person).values())
    return SearchResults(total=len(found.ids), pieces=pieces, forgiven=found.forgiven)


@router.get("/search/ids", response=list[UUID])
def search_ids(request: HttpRequest, query: Query[WordSearch]) -> list[str]:
    """Every piece that a search finds, on whichever page."""
    person = person_of(request)
    return by_words.find(person, narrowed(person, query), query.q, query.sort).ids


@router.get("/search/music", response=MusicResults)
def search_by_music(request: HttpRequest, query: Query[MusicSearch]) -> MusicResults:
    """The pieces that are like some typed `music`, or `like` a piece, with the most alike first."""
    BY_MUSIC.count(rate_key(request))
    person = person_of(request)
    sought = _sought(query, person)
    hits = by_music.find(narrowed(person, query), sought)
    shown = hits.best[query.rows]
    views = _views([hit.id for hit in shown], person)
    matches = [
        MusicMatch(
            piece=piece,
            words=hit.match.words,
            likeness=round(hit.match.likeness, 2),
            bars=hit.match.bars,
            query_bars=hit.match.query_bars,
            glimpse=glimpse(query.by, hit.line, hit.match.bars, piece.facts.key),
        )
        for hit in shown
        if (piece := views.get(hit.id))
    ]
    return MusicResults(
        total=len(hits.best),
        matches=matches,
        glimpse=glimpse(query.by, sought.line, sought.bars, sought.key),
        heard=sought.heard,
        unready=hits.unready,
    )


@router.get("/search/choices", response=SearchChoices)
def search_choices(request: HttpRequest) -> SearchChoices:
    """What there is to filter by in the caller's library."""
    person = person_of(request)
    pieces = Piece.objects.visible_to(person).order_by()
    metres = pieces.values_list(fact("metre"), flat=True).distinct()
    collections = Collection.objects.visible_to(person).order_by("title")
    return SearchChoices(
        metres=sorted(metres, key=lambda metre: [int(n) for n in reversed(metre.split("/"))]),
        collections={str(each.pk): each.title for each in collections},
    )


def _sought(query: MusicSearch, person: Person | None) -> by_music.Sought:
    if bool(query.like) == bool(query.music.strip()):
        raise RefusedError("Give either some music or a song to search by.")
    if not query.like:
        return by_music.typed(query.by, query.music)
    bars = (query.first or 1, 65_535 if query.last is None else query.last)
    return by_music.like(person, query.like, query.by, (min(bars), max(bars)))


def _views(ids: Sequence[str], person: Person | None) -> dict[str, PieceView]:
    """In the order of `ids`, less any that have gone meanwhile."""
    pieces = Piece.objects.visible_to(person).listed().filter(pk__in=ids)
    views = {view.id: view for view in views_of(pieces, person)}
    return {each: views[UUID(each)] for each in ids if UUID(each) in views}
