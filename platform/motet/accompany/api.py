from typing import Annotated

from django.http import HttpRequest, HttpResponse
from ninja import Query, Router
from pydantic import Field

from motet.accompany import actions, takes
from motet.accompany.offers import Offer, titled
from motet.accompany.takes import TAKES, Take, Wish
from motet.accounts.identity import person_or_new_guest, rate_key
from motet.library import exports
from motet.rankings.access import own_ranking
from motet.schema import Schema
from music import storage

router = Router(tags=["accompany"])


class TakesToRank(Schema):
    takes: Annotated[list[Take], Field(min_length=1, max_length=TAKES)]
    ranking: str = ""  # one of the caller's, for the same melody; or else a new one is made


class Destination(Schema):
    id: str
    path: str


@router.get("/accompaniments", response=list[Take])
def plan_takes(request: HttpRequest, wish: Query[Wish]) -> list[Take]:
    """Ways to accompany bars `start` to `end` of a part. Another `seed` gives others."""
    return takes.plan(request, wish)


@router.get("/accompaniments/take", response=Offer)
def get_take(request: HttpRequest, take: Query[Take]) -> Offer:
    return Offer.of(take, takes.proposal(request, take))


@router.get("/accompaniments/take/notation", response=exports.Page)
def take_notation(
    request: HttpRequest, take: Query[Take], page: Query[exports.PageQuery]
) -> exports.Page:
    proposal = takes.proposal(request, take)
    return exports.notation(storage.pack(proposal.song, proposal.analysis), page, rate_key(request))


@router.get("/accompaniments/take/download")
def download_take(request: HttpRequest, take: Query[Take], format: exports.Format) -> HttpResponse:
    song = titled(take, takes.proposal(request, take))
    return exports.download(song, song.title, format, rate_key(request))


@router.post("/accompaniments/ranking", response=Destination)
def rank_takes(request: HttpRequest, body: TakesToRank) -> Destination:
    ranking = own_ranking(request, body.ranking) if body.ranking else None
    proposals = {take: takes.proposal(request, take) for take in body.takes}
    ranking = actions.rank(person_or_new_guest(request), proposals, ranking)
    return Destination(id=str(ranking.pk), path=ranking.get_absolute_url())
