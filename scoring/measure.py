"""Run the networks over a pair of streams, and blend what they say beat by beat."""

from typing import NamedTuple

import numpy as np
import torch

from music.time import Floats
from scoring.features import describe
from scoring.network import Network
from scoring.reasons import together
from scoring.stream import BEAT, Stream

# A beat's score is the judge's verdict plus its bits, weighed and capped so that no single beat
# can carry a passage. It lies between -6 and 6.
VERDICT_WEIGHT = 5.0
BITS_WEIGHT = 0.25
BITS_CAP = 4.0


class Beats(NamedTuple):
    """A value for each beat, which is zero where the parts do not meet."""

    score: Floats
    a_to_b: Floats
    b_to_a: Floats
    sounding: int  # the number of beats in which either part plays

    @property
    def total(self) -> float:
        return self.mean(self.score)

    def mean(self, values: Floats) -> float:
        """A part that sits out earns nothing for those beats, and they still count."""
        return float(values.sum() / self.sounding)


@torch.inference_mode()
def measure(network: Network, a: Stream, b: Stream) -> Beats:
    """Measure two streams that `reasons.objection` lets through."""
    if _order(b) < _order(a):  # the same sums in the same order, so symmetry is exact
        swapped = measure(network, b, a)
        return swapped._replace(a_to_b=swapped.b_to_a, b_to_a=swapped.a_to_b)
    beats = max(a.beats, b.beats)
    meeting = together(a, b, beats)
    sides = [(a, describe(a, b)), (b, describe(b, a))]
    saved = []
    for stream, notes in sides:
        alone, helped = network.costs(notes).cpu().numpy()
        saved.append(np.bincount(stream.events[:, 0] // BEAT, alone - helped, beats) * meeting)
    verdict = network.verdicts(sides, beats)[0].cpu().numpy() * meeting
    bits = np.clip(saved[0] + saved[1], -BITS_CAP, BITS_CAP)
    return Beats(
        score=VERDICT_WEIGHT * verdict + BITS_WEIGHT * bits,
        a_to_b=saved[1],
        b_to_a=saved[0],
        sounding=int((a.playing(beats) | b.playing(beats)).sum()),
    )


def _order(stream: Stream) -> bytes:
    """A sort key that transposition leaves alone."""
    return (stream.events - [0, 0, stream.events[0, 2]]).tobytes()
