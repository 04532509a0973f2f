"""The flow between two songs."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from music import Song
from music.time import Floats, Ints
from scoring import reasons
from scoring.measure import Measure, bar_means, measure
from scoring.stream import Pair, Stream, in_order
from scoring.weights import Weights

FLOOR = -10.0  # the score of a pair that cannot be judged; every judged score is above it


@dataclass(frozen=True)
class Flow:
    """How well two songs answer each other when played together.

    With a `reason`, the pair could not be judged: `total` and every bar are `FLOOR`, the bits are
    zero, and the reason is to be shown in their place.
    """

    total: float  # the flow score: above zero, the two sound as if they belong together
    bits_per_beat: float  # pure information flow, the sum of the two directions
    a_to_b: float  # the bits a beat that hearing the first saves in predicting the second
    b_to_a: float
    bars: tuple[float, ...]  # the flow score of each bar
    reason: str | None = None


def flow(song_a: Song, song_b: Song, weights: Weights = None) -> Flow:
    """Score the pitched notes of one song against another's, both starting at tick 0.

    The bars are the longer song's. Those in which both are silent do not count.
    """
    return flow_of_each([(song_a, song_b)], weights)[0]


def flow_of_each(pairs: Sequence[tuple[Song, Song]], weights: Weights = None) -> list[Flow]:
    """What `flow` gives for each pair, to within rounding, and sooner than one at a time."""
    asked = [_question(*pair) for pair in pairs]
    judged = [each for each in asked if isinstance(each, _Question)]
    measures = measure([each.pair for each in judged], weights)
    return [each if isinstance(each, Flow) else each.answer(next(measures)) for each in asked]


class _Question(NamedTuple):
    pair: Pair
    lines: Ints
    swapped: bool = False

    def answer(self, measured: Measure) -> Flow:
        (a, b), beats = self.pair, len(measured.score)
        sounding = bar_means((a.playing(beats) | b.playing(beats))[None], self.lines)[0] > 0
        found = summed(measured, self.lines, np.diff(self.lines) * sounding)
        return replace(found, a_to_b=found.b_to_a, b_to_a=found.a_to_b) if self.swapped else found


def _question(song_a: Song, song_b: Song) -> _Question | Flow:
    longer = max(song_a, song_b, key=lambda song: (song.end, repr(song.metres)))
    if reason := reasons.too_long(longer.end):
        return unjudged(reason, bars=0)
    a, b = Stream.of(song_a), Stream.of(song_b)
    if reason := reasons.missing(song_a, song_b) or reasons.objection(a, b):
        return unjudged(reason, len(longer.bars))
    lines = (a if longer is song_a else b).lines
    return _Question((a, b), lines) if in_order(a, b) else _Question((b, a), lines, swapped=True)


def flows(pairs: Sequence[Pair], lines: Ints, weights: Weights) -> list[Flow]:
    """The flow of pairs that can be judged, over the bars in which either side plays."""
    measures = zip(pairs, measure(pairs, weights), strict=True)
    return [_Question(pair, lines).answer(measured) for pair, measured in measures]


def summed(measured: Measure, lines: Ints, shares: Ints | Floats) -> Flow:
    """A measure as a flow, with each bar counting by its share."""
    by_bar = measured.by_bar(lines)
    total, b_to_a, a_to_b = (by_bar @ shares / shares.sum()).tolist()
    return Flow(total, a_to_b + b_to_a, a_to_b, b_to_a, tuple(by_bar[0].tolist()))


def unjudged(reason: str, bars: int) -> Flow:
    return Flow(FLOOR, 0.0, 0.0, 0.0, (FLOOR,) * bars, reason)
