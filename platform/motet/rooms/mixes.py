"""An arrangement's notes and flow, as a page shows them."""

import composer
from motet.flow import FlowView
from motet.library.playable import Playable
from motet.library.revisions import fragments_of
from motet.schema import Schema
from music import Song


class Concession(Schema):
    bar: int
    words: str


class Mix(Schema):
    song: Playable
    flow: FlowView
    concessions: list[Concession]


def mix(arrangement: composer.Arrangement) -> tuple[Song, Mix]:
    made = composer.render(arrangement, fragments_of)
    flow = composer.lead_flow(made.song, 0 if made.has_lead else None)
    return made.song, Mix(
        song=Playable.of_mix(made),
        flow=FlowView.of(flow),
        concessions=[Concession(bar=each.bar, words=each.text) for each in made.concessions],
    )
