"""Thumbnails of matches, drawn from fingerprints so that no song has to be unpacked."""

import numpy as np

from composer.arrangement import Bars
from composer.art.spelling import parse_key
from motet.library.glimpses import HEIGHT, WIDTH, Glimpse
from music import Chord
from music.similarity import Aspect
from music.similarity.fingerprints import TRIADS, steps

MOST_STEPS = 32


def glimpse(aspect: Aspect, line: bytes, bars: Bars | None, key: str | None) -> Glimpse:
    shown = steps(line, bars)[:MOST_STEPS]
    values = shown["value"].astype(int).tolist()
    if aspect == "harmony":
        spelled_in = parse_key(key or "C")
        chords = (Chord(0, 1, value % 12, TRIADS[value // 12]) for value in values)
        return Glimpse(marks=[], words=[chord.symbol(spelled_in) for chord in chords])
    times = np.append(0, np.exp2(shown["gap"] / 12).cumsum())
    edges = np.rint(WIDTH * times / times[-1]).astype(int).tolist()
    if aspect == "drums":
        heights = [[[HEIGHT], [0], [HEIGHT // 2], [0, HEIGHT // 2]][value] for value in values]
    else:
        middle, reach = (max(values) + min(values)) / 2, max(max(values) - min(values), 4)
        heights = [[round(HEIGHT * (0.5 + (value - middle) / reach))] for value in values]
    marks = [(edges[n], edges[n + 1], height) for n, each in enumerate(heights) for height in each]
    return Glimpse(marks=marks, words=[])
