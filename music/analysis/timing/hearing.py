"""Where a network hears each attack to fall in its beat and its bar.

Learning beats from notes, and not from sound, follows Liu, Kong, Morfi and Benetos, "Performance
MIDI-to-score conversion by neural beat tracking" (ISMIR 2022).
"""

from itertools import accumulate
from typing import NamedTuple

import numpy as np

from music.analysis import networks
from music.time import Floats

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
    return Heard(*heads("beats", features, HEADS))


def heads(network: str, features: Floats, sizes: tuple[int, ...]) -> list[Floats]:
    """A network's log-probabilities for each of its questions."""
    outputs = np.split(networks.run(network, features), list(accumulate(sizes))[:-1], axis=1)
    return [each - np.logaddexp.reduce(each, axis=1, keepdims=True) for each in outputs]
