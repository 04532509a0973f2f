"""A flow score as pages and programs are told it. This knows no Django."""

from dataclasses import asdict
from typing import Self

import scoring
from motet.schema import Schema


class FlowSummary(Schema):
    total: float
    words: str
    above_true: float  # the share of real pairs that score lower
    above_mismatched: float
    bits_per_beat: float
    lead_to_rest: float
    rest_to_lead: float
    reason: str | None  # why it cannot be judged; the numbers then mean nothing

    @classmethod
    def of(cls, flow: scoring.Flow) -> Self:
        """A class keeps whichever of these fields it has."""
        return cls.model_validate(
            vars(flow)
            | asdict(scoring.standing(flow.total))
            | {"lead_to_rest": flow.a_to_b, "rest_to_lead": flow.b_to_a}
            | {"landmarks": scoring.landmarks()}
        )


class FlowView(FlowSummary):
    bars: list[float]
    landmarks: scoring.Landmarks
