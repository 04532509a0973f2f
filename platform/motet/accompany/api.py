from typing import Annotated
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from ninja import Query, Router
from pydantic import Field

from motet.accompany import actions, suggestions, takes
from motet.accompany.offers import Offer, titled
from motet.accompany.suggestions import SlotQuery, SlotSuggestions
from motet.accompany.takes import TAKES, Take, Wish
from motet.accounts.api import someone
from motet.accounts.identity import person_or_new_guest, rate_key
from motet.library import exports
from motet.rankings.access import own_ranking
from motet.rooms.access import member_room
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


@router.post("/accompaniments/room", response=Destination)
def open_take(request: HttpRequest, take: Take) -> Destination:
    """A new room that plays the take, to go on with it together."""
    proposal = takes.proposal(request, take)
    room = actions.open_room(person_or_new_guest(request), take, proposal)
    return Destination(id=str(room.pk), path=room.get_absolute_url())


@router.get("/rooms/{room_id}/suggestions", response=SlotSuggestions)
def suggest_for_slot(
    request: HttpRequest, room_id: UUID, slot: Query[SlotQuery]
) -> SlotSuggestions:
    """The best fits from the caller's library and the room's shelf. Nobody else is told of them."""
    return suggestions.for_slot(member_room(request, room_id), someone(request), slot)
