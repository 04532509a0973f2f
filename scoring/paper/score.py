"""What the transformer says about two songs that start together."""

from dataclasses import dataclass

from music import Song
from scoring import reasons
from scoring.paper.events import FIELDS, played
from scoring.stream import Stream
from scoring.weights import Weights


@dataclass(frozen=True)
class Estimate:
    """The result of Algorithm 1, in bits an event. Each dict is keyed by the six fields' names.

    Independent parts do not score zero, but about one stream's entropy.
    """

    total: float  # the sum of the fields' flow
    flow: dict[str, float]  # entropy_a + entropy_b - entropy_merged
    entropy_a: dict[str, float]
    entropy_b: dict[str, float]
    entropy_merged: dict[str, float]


@dataclass(frozen=True)
class Fields:
    """The bits a beat that the parts save in predicting each other. Strangers save about none."""

    pitch: float  # which notes are played
    duration: float  # how long they are held
    rhythm: float  # when they are struck, beyond what the lengths already say


def estimate(song_a: Song, song_b: Song, weights: Weights = None) -> Estimate:
    """The paper's total information flow. Raises ValueError unless both songs have pitches."""
    if not (len(song_a.pitched) and len(song_b.pitched)):
        raise ValueError("one side has no pitched notes, and it takes two parts")

    from scoring.paper import algorithm, model

    transformer = model.load(weights).transformer
    a, b, merged = (
        algorithm.in_one_pass(transformer, events).mean(axis=0)
        for events in algorithm.streams(song_a, song_b)
    )
    flow = a + b - merged
    named = (dict(zip(FIELDS, bits.tolist(), strict=True)) for bits in (flow, a, b, merged))
    return Estimate(float(flow.sum()), *named)


def fields(song_a: Song, song_b: Song, weights: Weights = None) -> Fields | None:
    """The flow in pitch, duration and rhythm, or None for a pair that cannot be judged."""
    if reasons.too_long(max(song_a.end, song_b.end)) or reasons.missing(song_a, song_b):
        return None
    a, b = Stream.of(song_a), Stream.of(song_b)
    if reasons.objection(a, b):
        return None

    from scoring.paper import model, savings

    evidence = savings.evidence(model.load(weights), played(song_a.parts), played(song_b.parts))
    length = max(a.beats, b.beats)
    sounding = (a.playing(length) | b.playing(length)).sum()
    return Fields(*(savings.saved(evidence) / sounding).tolist())
