"""Where a score stands among the real and mismatched pairs that training held out."""

from dataclasses import dataclass

import numpy as np

from scoring.score import FLOOR
from scoring.weights import Weights, about

SHARES = np.linspace(0, 1, 101)  # the weights store the score at each of these quantiles


@dataclass(frozen=True)
class Standing:
    words: str
    above_true: float  # the share of real pairs that score lower
    above_mismatched: float  # the share of mismatched pairs that score lower


@dataclass(frozen=True)
class Landmarks:
    """The marks on a meter. About one score in a hundred lies beyond its ends."""

    low: float
    mismatched: float  # the median of parts from different passages, put in the same key
    true: float  # the median of parts that were written together
    high: float


def standing(total: float, weights: Weights = None) -> Standing:
    """A flow score in plain words, and the shares of reference pairs that it beats."""
    reference = about(weights)["reference"]
    true, mismatched = (
        float(np.interp(total, reference[kind], SHARES)) for kind in ("true", "mismatched")
    )
    if total <= FLOOR:
        words = "Not enough to judge"
    elif true >= 0.5:
        words = "In close conversation"
    elif true >= 0.1:
        words = "Listening to each other"
    elif mismatched >= 0.75:
        words = "Getting along"
    elif mismatched >= 0.25:
        words = "Talking past each other"
    else:
        words = "Pulling apart"
    return Standing(words, true, mismatched)


def landmarks(weights: Weights = None) -> Landmarks:
    reference = about(weights)["reference"]
    true, mismatched = reference["true"], reference["mismatched"]
    return Landmarks(low=mismatched[1], mismatched=mismatched[50], true=true[50], high=true[99])
