"""Suggestions for a room's slot, as the person who asked is told them."""

from typing import Annotated, Literal

from pydantic import Field

from composer import Kind, Passage, Source
from composer.arrangement import Id
from composer.suggesting import Basis, Candidate, Suggestion, suggest
from motet.accompany.offers import genres
from motet.accompany.sketching import catalogue_of, kinds_of, songs_of
from motet.accounts.models import Person
from motet.errors import RefusedError, refusing
from motet.flow import FlowSummary
from motet.library.glimpses import Glimpse, glimpse
from motet.rates import Rate
from motet.rooms.models import Room
from motet.rooms.sources import LIBRARY, card
from motet.runtime import lanes
from motet.schema import Schema

ASKED = Rate("suggestions", 120)

BY_FIT = "so these are in order of rhythmic fit"
ORDER: dict[Basis, str] = {
    "flow": "In order of flow: how closely each makes this section’s parts work together.",
    "drums": f"Flow cannot hear drums, {BY_FIT}: how often they strike with the rest and the beat.",
    "dynamics": f"Flow cannot hear loudness, {BY_FIT}: whether strong moments are the loud ones.",
    "empty": f"Flow has nothing else to listen to yet, {BY_FIT}: how clearly each keeps the beat.",
    "drums alone": f"Flow cannot hear drums, {BY_FIT}: how often each plays along with them.",
    "too little": f"Flow needs two parts that play together for a few bars, {BY_FIT}.",
}
FITS = {0.75: "Locks in", 0.55: "Fits well", 0.35: "Fits loosely", 0: "Pulls against it"}


class SlotQuery(Schema):
    section: Id
    kind: Kind
    page: Annotated[int, Field(ge=0, le=100)] = 0


class SlotSuggestion(Schema):
    slots: dict[Kind, Source]  # what placing it sets: a melody may bring its rhythm
    title: str
    genre: str
    place: Literal["shelf", "starters", "yours"]  # where the song is
    glimpse: Glimpse
    effects: list[str]  # what else placing it would do, in sentences
    words: str
    flow: FlowSummary | None
    fit: float | None  # from 0 to 1, where flow cannot judge


class SlotSuggestions(Schema):
    seq: int  # of the arrangement that they were fitted to
    basis: Basis
    order: str  # what the basis means, in a sentence
    now: float | None  # the flow or fit of the section as it is, to compare with
    best: list[SlotSuggestion]  # best first
    more: bool  # whether there is a next page


def for_slot(room: Room, person: Person, slot: SlotQuery) -> SlotSuggestions:
    ASKED.count(person.pk)
    arrangement = room.arrangement
    if slot.section not in arrangement.sections:
        raise RefusedError("That section has been removed.")
    with lanes.brief(), refusing():
        reach = [*arrangement.shelf, *songs_of(person)]
        kinds = kinds_of(reach)
        catalogue = catalogue_of(id for id in reach if slot.kind in kinds.get(id, ()))
        songs = {id: Candidate(sketch, kinds[id]) for id, sketch in catalogue.sketches.items()}
        found = suggest(arrangement, slot.section, slot.kind, songs, LIBRARY, slot.page)
    starters = genres([each.slots[slot.kind].song for each in found.best])

    def told(each: Suggestion) -> SlotSuggestion:
        source, flow = each.slots[slot.kind], FlowSummary.of(each.flow) if each.flow else None
        song = source.song
        return SlotSuggestion(
            slots=each.slots,
            title=card(song).title,
            genre=starters.get(song, ""),
            place="shelf"
            if song in arrangement.shelf
            else "starters"
            if song in starters
            else "yours",
            glimpse=glimpse(LIBRARY.fragments(source), slot.kind),
            effects=_effects(each, found.now.passage),
            words=flow.words if flow else next(FITS[f] for f in FITS if each.score >= f),
            flow=flow,
            fit=each.fit,
        )

    return SlotSuggestions(
        seq=room.seq,
        basis=found.basis,
        order=ORDER[found.basis],
        now=found.now.flow.total if found.now.flow else found.now.fit,
        best=list(map(told, found.best)),
        more=found.more,
    )


def _effects(suggestion: Suggestion, now: Passage) -> list[str]:
    def shape(passage: Passage) -> list[str]:
        length = f"{passage.bars} bar{'s' * (passage.bars != 1)} long"
        return [length, f"in {passage.song.main_metre}", f"in {passage.key}"]

    effects = ["Comes with its rhythm."] * (len(suggestion.slots) > 1)
    if new := [each for each in shape(suggestion.passage) if each not in shape(now)]:
        effects.append(f"The section will be {' and '.join(new)}.")
    return effects
