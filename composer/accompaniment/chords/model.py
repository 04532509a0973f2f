"""How likely each chord is under each beat of a melody, and after each other chord."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from composer.accompaniment.chords.hearing import Heard, from_each_root
from music.time import Floats

PATH = Path(__file__).with_name("weights.npz")
KINDS = ("major", "minor", "dominant", "diminished")
STATES = tuple((root, kind) for root in range(12) for kind in KINDS)

Weights = Mapping[str, Any]  # NumPy's arrays here, and torch's in training


@cache
def shipped() -> Weights:
    with np.load(PATH) as stored:
        return {name: stored[name].astype(np.float64) for name in stored.files}


def logits(inputs: Any, weights: Weights) -> Any:
    """[beat, state] from [beat, root, input]. One small network judges all twelve roots."""
    hidden = (inputs @ weights["first"] + weights["first bias"]).clip(0)
    hidden = (hidden @ weights["second"] + weights["second bias"]).clip(0)
    return (hidden @ weights["last"]).reshape(len(inputs), len(STATES))


def chances(heard: Heard, weights: Weights) -> Floats:
    """[beat, state]"""
    scores = logits(from_each_root(heard.profiles, heard.cues), weights)
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))


def changes(weights: Weights) -> Floats:
    """[state, next state]: the log chance of each chord that may take another's place."""
    root, kind = np.divmod(np.arange(len(STATES)), len(KINDS))
    return np.asarray(weights["changes"][kind[:, None], (root - root[:, None]) % 12, kind])
