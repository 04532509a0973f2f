"""A performance beat by beat: what stresses each beat, and after how many the music repeats."""

import numpy as np

from music.analysis.timing.attacks import KIT, Attacks, nearby, novelty
from music.analysis.timing.hearing import STEPS
from music.time import Floats

LAGS = (2, 3, 4, 6, 8, 9, 12, 16)  # beats


def describe_beats(attacks: Attacks, places: Floats, times: Floats) -> Floats:
    """[beat, feature]. `places` are the attacks' and `times` the beats'."""
    count, pitched = len(times), ~attacks.drums
    beat, step = np.divmod(np.rint(places * STEPS).astype(int).clip(0, count * STEPS - 1), STEPS)
    periods = np.gradient(times)

    def on_beat(values: Floats) -> Floats:
        return np.bincount(beat, values * (step == 0), count).astype(np.float64)

    rhythm = np.bincount(beat * STEPS + step, minlength=count * STEPS).reshape(-1, STEPS) > 0
    length = np.minimum((attacks.end - attacks.onset) / periods[beat[attacks.attack]], 4) * pitched
    notes = attacks.total(pitched)
    top, depth = (attacks.most(each * pitched) for each in (attacks.pitch, 128 - attacks.pitch))
    loud = attacks.most(attacks.velocity)
    bass = attacks.most(length * (128 - attacks.pitch == depth[attacks.attack]))
    tune = attacks.most(length * (attacks.pitch == top[attacks.attack]))
    move = np.diff(top, prepend=top[0]) * (notes > 0)
    accents = [
        np.sqrt(np.minimum(np.diff(places, append=places[-1] + 3), 4).clip(0)),
        *(np.sqrt(each) for each in (attacks.most(length), bass, tune)),
        np.log1p(notes),
        *((each - nearby(each, notes > 0)) * (notes > 0) / 8 for each in (top, depth)),
        np.tanh(move / 3),
        (loud - nearby(loud, np.ones(len(loud)))) / 15,
        *(attacks.most(np.isin(attacks.pitch, keys) & attacks.drums) for keys in KIT),
    ]
    stress = np.column_stack([on_beat(each) for each in accents])
    cell = beat[attacks.attack] * 12 + attacks.pitch % 12
    weight = np.sqrt(length) * 2 ** ((60 - attacks.pitch) / 24)
    chroma, rows = np.bincount(cell, weight, 12 * count).reshape(-1, 12), np.arange(count)
    changes = [novelty(chroma, (rows - n).clip(0), (rows + n).clip(0, count)) for n in (1, 2, 3, 4)]
    likeness = [*_likeness(rhythm * 1.0), *_likeness(stress), *_likeness(np.sqrt(chroma))]
    ends = [rows == beat[0], rows == beat[-1], np.log(periods / 0.6).clip(-2, 2)]
    return np.column_stack([rhythm, stress, *changes, *likeness, *ends])


def _likeness(rows: np.ndarray) -> list[Floats]:
    """For each of `LAGS`: how much the beats around each resemble those that far before."""
    rows = rows - rows.mean(axis=0)
    everywhere = np.ones(len(rows))
    size = nearby((rows**2).sum(axis=1), everywhere, 16) + 0.05
    earlier = (np.pad(rows, ((lag, 0), (0, 0)))[: len(rows)] for lag in LAGS)
    return [3 * nearby((rows * each).sum(axis=1), everywhere, 16) / size for each in earlier]
