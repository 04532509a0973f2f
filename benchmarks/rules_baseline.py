"""Interpolated Kneser–Ney models of chords, to set beside the rules.

The voice-by-voice model picks voices in the student's order. Each voice's context and discount are
chosen greedily, on every fifth tune of the training set.
"""

from collections.abc import Sequence
from itertools import product

import numpy as np

from lattice.partition import number
from lattice.rules import Collection, split
from music.time import Floats, Ints

DISCOUNTS = (0.6, 0.7, 0.8, 0.9, 0.95)

Column = tuple[str, int]  # some voices, and how many slices back


def voice_by_voice(training: Collection, held_out: Collection) -> float:
    total, order, inner = 0.0, "SBAT", split(training)
    for at, voice in enumerate(order):
        unused = [(v, 0) for v in order[:at]] + list(product(order, (1, 2, 3)))
        best: tuple[float, list[Column], float] = np.inf, [], 0
        while True:
            longer = [[*best[1], column] for column in unused if column not in best[1]]
            trial = min(_tuned(*inner, voice, context) for context in longer)
            if trial[0] > best[0] - 0.001:
                break
            best = trial
        total += _bits(training, held_out, voice, best[1], [best[2]])[0]
    return total


def chord_gram(training: Collection, held_out: Collection, n: int) -> float:
    context = [("SATB", back) for back in range(1, n)]
    discount = _tuned(*split(training), "SATB", context)[2]
    return _bits(training, held_out, "SATB", context, [discount])[0]


def _tuned(
    known: Collection, new: Collection, voices: str, context: list[Column]
) -> tuple[float, list[Column], float]:
    bits = _bits(known, new, voices, context, DISCOUNTS)
    return min(bits), context, DISCOUNTS[int(np.argmin(bits))]


def _bits(
    known: Collection,
    new: Collection,
    voices: str,
    context: Sequence[Column],
    discounts: Sequence[float],
) -> list[float]:
    """The mean surprise at `new` for each discount. The context is forgotten from its far end."""

    def values(column: Column) -> Ints:
        window, back = column
        pitch = np.concatenate([known.pitch, new.pitch])[:, known.space.axes(window)]
        history = np.concatenate([known.history, new.history])
        return np.where(history >= back, np.roll(number(pitch.T), back), -1)

    target, cut = values((voices, 0)), len(known)
    contexts = [np.zeros_like(target)]
    for column in context:
        contexts.append(number(np.stack([contexts[-1], values(column)])))
    grams = [number(np.stack([each, target])) for each in contexts]
    discount = np.array(discounts)[:, None]
    choices = np.prod([known.space.shape[axis] for axis in known.space.axes(voices)])
    chance: Floats = np.full((len(discounts), len(new)), 1 / choices)
    for given, gram, longer in zip(
        contexts, grams, [*grams[1:], np.arange(len(target))], strict=True
    ):
        # Below the longest context, what counts is how many different ones lead to a note.
        rows = np.unique(longer[:cut], return_index=True)[1]
        kinds = np.unique(gram[:cut], return_index=True)[1]
        count, total, variety = (
            np.bincount(codes[among], minlength=len(codes))[codes[cut:]]
            for codes, among in ((gram, rows), (given, rows), (given, kinds))
        )
        mixed = np.maximum(count - discount, 0) + discount * variety * chance
        chance = np.where(total > 0, mixed / np.maximum(total, 1), chance)
    return list((-np.log2(chance)).mean(axis=1).tolist())
