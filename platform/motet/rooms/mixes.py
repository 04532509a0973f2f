"""An arrangement's notes and flow, as a page shows them."""

from dataclasses import asdict

import composer
import scoring
from motet.library.playable import Playable
from motet.library.revisions import fragments_of
from motet.schema import Schema
from music import Song


class Landmarks(Schema):
    """The ends of the meter, and where typical mismatched and true pairs stand on it."""

    low: float
    mismatched: float
    true: float
    high: float


class FlowView(Schema):
    total: float
    words: str
    above_true: float
    above_mismatched: float
    lead_to_rest: float
    rest_to_lead: float
    bars: list[float]
    reason: str | None  # why it cannot be judged; the numbers then mean nothing
    landmarks: Landmarks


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
        flow=FlowView(
            **asdict(scoring.standing(flow.total)),
            total=flow.total,
            lead_to_rest=flow.a_to_b,
            rest_to_lead=flow.b_to_a,
            bars=list(flow.bars),
            reason=flow.reason,
            landmarks=Landmarks(**asdict(scoring.landmarks())),
        ),
        concessions=[Concession(bar=each.bar, words=each.text) for each in made.concessions],
    )
