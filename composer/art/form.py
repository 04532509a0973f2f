"""The phrase level: which bars return, and where phrases end.

Bars fall into phrases of four, and phrases into verses of four: a question, its answer, a contrast,
and a return of the answer. A later verse has a question of its own, or goes back to an earlier one.
"""

from collections.abc import Sequence
from itertools import pairwise
from random import Random

import numpy as np

from composer.art.components.base import Ending
from composer.art.measures import Likeness, Measure
from music import Bar

PHRASE, VERSE = 4, 4  # bars, and phrases
QUESTION, ANSWER, CONTRAST, RETURN = range(VERSE)

# Ways to build a new phrase: which bar takes after the first, and how. Plainer ways come first.
SHAPES: tuple[tuple[int, Likeness], ...] = (
    (2, "same"),
    (1, "moved"),
    (2, "moved"),
    (2, "rhythm"),
    (1, "rhythm"),
    (2, "mirrored"),
)
ARCHES = ((0.3, 0.6, 0.65, 0.35), (0.35, 0.45, 0.8, 0.3), (0.6, 0.45, 0.6, 0.3))
CONTRASTING_ARCHES = ((0.7, 0.85, 0.6, 0.45), (0.55, 0.7, 0.9, 0.5), (0.85, 0.7, 0.55, 0.4))


def plan(
    bars: Sequence[Bar],
    adventure: float,
    luck: Random,
    theme: Sequence[Measure] = (),
    likeness: Likeness = "same",
    ending: Ending = "closed",
) -> list[Measure]:
    """The first phrase opens with the bars of `theme`, in that likeness."""
    measures = [Measure(bar) for bar in bars]
    phrases = [measures[at : at + PHRASE] for at in range(0, len(measures), PHRASE)]
    if len(phrases) > 1 and len(phrases[-1]) == 1:  # one bar is no phrase
        phrases[-2:] = [phrases[-2] + phrases[-1]]
    for index, phrase in enumerate(phrases):
        role, last = index % VERSE, index == len(phrases) - 1
        if index == 0:
            _build(phrase, adventure, luck)
            _recall(phrase, theme, likeness)
        elif role == ANSWER:
            _recall(phrase, phrases[index - 1][:2], "same")
            _recall(phrase[2:], phrases[index - 1][2:3], "rhythm")
        elif role == RETURN:
            home = luck.random() < 0.6 - 0.5 * adventure
            _recall(phrase, phrases[ANSWER if home else index - 2], "same", 0.7 * adventure)
        elif role == QUESTION and luck.random() < 0.35 - 0.35 * adventure:
            _recall(phrase, phrases[VERSE * luck.randrange(index // VERSE)], "same", 0.4)
        else:
            _build(phrase, adventure, luck)
            if luck.random() > adventure:  # the opening rhythm binds the verses together
                _recall(phrase, measures[:1], "rhythm")
        _shape(phrase, luck.choice(CONTRASTING_ARCHES if role == CONTRAST else ARCHES))
        phrase[0].opens = True
        _end(phrase[-1], ending if last else "closed" if role % 2 else "open")
    return measures


def _build(phrase: list[Measure], adventure: float, luck: Random) -> None:
    at, likeness = SHAPES[int(luck.triangular(0, 1, adventure) * len(SHAPES)) % len(SHAPES)]
    _recall(phrase[at:], phrase[:1], likeness)


def _recall(
    measures: list[Measure], sources: Sequence[Measure], likeness: Likeness, freedom: float = 0
) -> None:
    for measure, source in zip(measures, sources, strict=False):
        if source.length == measure.length:
            measure.source, measure.likeness, measure.freedom = source, likeness, freedom


def _shape(phrase: list[Measure], arch: Sequence[float]) -> None:
    heights = np.interp(np.linspace(0, 1, len(phrase) + 1), np.linspace(0, 1, len(arch)), arch)
    for measure, edges in zip(phrase, pairwise(heights.tolist()), strict=True):
        measure.arch = edges


def _end(measure: Measure, ending: Ending) -> None:
    measure.ending = ending
    if measure.source and measure.source.ending != ending:
        measure.source = None
