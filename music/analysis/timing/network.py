"""A small network that hears where each attack falls in its beat and bar.

It is a stack of dilated convolutions over the attacks. Learning beats from notes, and not from
sound, follows Liu, Kong, Morfi and Benetos, "Performance MIDI-to-score conversion by neural beat
tracking" (ISMIR 2022). It runs on NumPy, so reading a file never loads torch.
"""

from functools import cache
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

import numpy as np

from music.time import Floats

PATH = Path(__file__).with_name("weights.npz")
WIDTH, DILATIONS = 64, (1, 2, 4, 8, 16, 32, 3, 1)

STEPS = 12  # to a beat
PERIODS = 0.22 * 2 ** (np.arange(20) / 6)  # seconds to a beat
COUNTS = tuple((beats, beat) for beats in (2, 3, 4) for beat in range(beats))
HEADS = (STEPS, len(PERIODS), len(COUNTS), 2)


class Heard(NamedTuple):
    """Log-probabilities, each [attack, choice]."""

    step: Floats  # how far into its beat the attack is
    period: Floats
    counted: Floats  # which beat of how long a bar it is in
    compound: Floats  # whether beats divide in two or in three


def hear(features: Floats) -> Heard:
    weights = _weights()

    def layer(name: str, rows: np.ndarray) -> np.ndarray:
        return np.asarray(rows @ weights[f"{name}.weight"].T + weights[f"{name}.bias"])

    state = layer("first", features.astype(np.float32))
    for index, reach in enumerate(DILATIONS):
        padded = np.pad(np.maximum(state, 0), ((reach, reach), (0, 0)))
        around = np.hstack([padded[at : at + len(state)] for at in (0, reach, 2 * reach)])
        state = state + layer(f"blocks.{index}", around)
    heads = np.split(layer("last", np.maximum(state, 0)), list(accumulate(HEADS))[:-1], axis=1)
    return Heard(*(head - np.logaddexp.reduce(head, axis=1, keepdims=True) for head in heads))


@cache
def _weights() -> dict[str, np.ndarray]:
    with np.load(PATH) as stored:
        return {name: stored[name].astype(np.float32) for name in stored}
