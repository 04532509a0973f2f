"""The figures that the raw scores come to.

A pair that a measure declined to judge is left out of its means, and ranks below all others.
"""

from dataclasses import dataclass

import numpy as np

from music.time import Floats
from scoring.evaluation.continuations import AUTHORS
from scoring.evaluation.experiments import Results
from scoring.evaluation.measures import MEASURES


@dataclass(frozen=True)
class Figures:
    """How one measure did. A mean is None if nothing was judged."""

    true: float | None
    mismatched: float | None
    unjudged: int  # among the true and mismatched pairs
    auc: float  # the chance that a true pair beats a mismatched one: the mean over the sets
    auc_by_set: dict[str, float]
    order_mse: float | None  # the mean squared change when the tracks are swapped
    continuations: dict[str, float | None]  # the mean score of each author
    transformer_beats: dict[str, float]  # the share of prompts, against each other author
    unjudged_continuations: int


@dataclass(frozen=True)
class Summary:
    seed: int
    pairs: dict[str, int]  # by set
    prompts: int
    measures: dict[str, Figures]


def summarise(results: Results) -> Summary:
    pairs = {style: results.sets.count(style) for style in sorted(set(results.sets))}
    measures = {name: _figures(results, column) for column, name in enumerate(MEASURES)}
    return Summary(results.seed, pairs, len(results.continued), measures)


def judged(scores: Floats) -> Floats:
    return scores[~np.isnan(scores)]


def _figures(results: Results, column: int) -> Figures:
    true, mismatched = results.true[:, column], results.mismatched[:, column]
    sets = np.array(results.sets)
    aucs = {
        style: _wins(true[sets == style, None], mismatched[sets == style])
        for style in sorted(set(results.sets))
    }
    by_author = dict(zip(AUTHORS, results.continued[..., column].T, strict=True))
    own, *rivals = AUTHORS
    return Figures(
        true=_mean(true),
        mismatched=_mean(mismatched),
        unjudged=int(np.isnan([true, mismatched]).sum()),
        auc=float(np.mean(list(aucs.values()))),
        auc_by_set=aucs,
        order_mse=_mean((true - results.swapped[:, column]) ** 2),
        continuations={author: _mean(scores) for author, scores in by_author.items()},
        transformer_beats={rival: _wins(by_author[own], by_author[rival]) for rival in rivals},
        unjudged_continuations=int(np.isnan(results.continued[..., column]).sum()),
    )


def _mean(scores: Floats) -> float | None:
    return float(kept.mean()) if len(kept := judged(scores)) else None


def _wins(ours: Floats, theirs: Floats) -> float:
    """The share of comparisons that ours win, with a tie as half."""
    a, b = (np.where(np.isnan(scores), -np.inf, scores) for scores in (ours, theirs))
    return float(np.mean((a > b) + (a == b) / 2))
