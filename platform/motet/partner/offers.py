"""The partner in a room. Taking one of its offers is an ordinary edit, marked as a machine's."""

from functools import lru_cache
from typing import Annotated
from uuid import UUID

from django.http import HttpRequest
from ninja import Query, Router
from pydantic import Field

from composer import Change
from composer.art import DEFAULTS
from composer.art.components.rules import MelodicRules
from composer.partner import Offer, Task, offers
from composer.partner.placing import How, Site
from lattice.fragments import Role
from lattice.rules import Collection, Rulebook
from motet.accounts.identity import rate_key
from motet.errors import RefusedError, refusing
from motet.library.playable import PartView
from motet.rates import Rate
from motet.rooms.access import member_room
from motet.rooms.models import KeptStyle
from motet.rooms.sources import LIBRARY
from motet.runtime import lanes
from motet.schema import Schema
from music import QUARTER, Part

router = Router(tags=["partner"])

ASKS = Rate("requests for ideas", 120)


class PlayerView(Schema):
    id: str
    name: str
    role: Role
    written: bool  # or else it comes from fragments, or is new


class OfferQuery(Schema):
    task: Task
    part: Annotated[str, Field(max_length=200)]
    first: int
    last: int
    adventure: Annotated[float, Field(ge=0, le=1)] = 0.5
    take: Annotated[int, Field(ge=0, lt=2**32)] = 0


class WayView(Schema):
    how: How
    changes: list[Change]


class OfferView(Schema):
    title: str
    bars: tuple[int, int]
    start: float  # of those bars, in quarter notes from the section's bar 1, as the notes are
    end: float
    parts: list[PartView]
    beside: list[PartView]  # what the chosen part, or else the tune, has there now
    ways: list[WayView]


@router.get("/rooms/{room_id}/sections/{section}/players", response=list[PlayerView])
def list_players(request: HttpRequest, room_id: UUID, section: str) -> list[PlayerView]:
    """The parts that the partner can write for."""
    site = _site(request, room_id, section)
    return [
        PlayerView(id=id, name=part.name, role=role, written=written)
        for id, part, role, written in site.players.values()
    ]


@router.get("/rooms/{room_id}/sections/{section}/offers", response=list[OfferView])
def list_offers(
    request: HttpRequest, room_id: UUID, section: str, query: Query[OfferQuery]
) -> list[OfferView]:
    """Alternatives for some bars of a part, each with the edits that would take it."""
    site = _site(request, room_id, section)
    ASKS.count(rate_key(request))
    settings = DEFAULTS.but(adventure=query.adventure, take=query.take)
    with lanes.brief(), refusing():
        rules = _rules(site.arrangement.style)
        brief = site.brief(query.part, (query.first, query.last), settings, rules)
        line = brief.within(brief.own_line) or brief.within(brief.lead_line)
        views = [
            _view(site, query.part, each, Part("", line)) for each in offers(query.task, brief)
        ]
    if views and not any(view.ways for view in views):
        raise RefusedError("This section has no room for another part. Remove one first.")
    return [view for view in views if view.ways]


def _site(request: HttpRequest, room_id: UUID, section: str) -> Site:
    arrangement = member_room(request, room_id).arrangement
    with refusing():
        return Site(arrangement, section, LIBRARY)


@lru_cache(maxsize=8)
def _rules(style: str | None) -> tuple[MelodicRules, ...]:
    """A room's style steers the partner too, if it has rules about melody."""
    if style is None:
        return ()
    kept = KeptStyle.objects.get(pk=style)
    rules = [rule for book in kept.books for rule in Rulebook.from_json(book).trace.rules]
    try:
        return (MelodicRules.of(Collection.from_bytes(bytes(kept.slices)), rules),)
    except ValueError:
        return ()


def _view(site: Site, part: str, offer: Offer, beside: Part) -> OfferView:
    def drawn(each: Part) -> PartView:
        notes = list(site.notes(each.notes).values())
        return PartView(name=each.name, role="lead", program=each.program, drums=False, notes=notes)

    start, end = site.ticks(offer.bars)
    return OfferView(
        title=offer.title,
        bars=offer.bars,
        start=(start - site.passage.start) / QUARTER,
        end=(end - site.passage.start) / QUARTER,
        parts=[drawn(each) for each in offer.parts],
        beside=[drawn(beside)],
        ways=[WayView(how=how, changes=changes) for how, changes in site.ways(part, offer)],
    )
