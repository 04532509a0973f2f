"""The test that every topic must pass.

The expected count is the event's rate without the condition, times the cases with it. Lift is
(observed + ½) / (expected + ½). Its interval comes from resampling whole tunes, since the cases
within a tune, and within Bach's several settings of one, are not independent.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lattice.memory import remembered
from music.time import Floats, Ints

LEAST_LIFT = 1.5
FEWEST_EVENTS = 20
CONFIDENCE = 0.999
RESAMPLES = 10_000
BLOCKS = 50  # in which the resamples are drawn and summed, to keep memory small
SHUFFLES = 20


@dataclass(frozen=True)
class Measure:
    cases: int  # with the condition
    observed: int
    expected: float
    lift: float
    low: float
    high: float
    failure: str  # empty when it passes


def tabulate(tune: Ints, given: NDArray[np.bool_], event: NDArray[np.bool_]) -> Ints:
    """[tune, given, event]: the count of cases, for each tune that has any."""
    table = np.bincount(4 * tune + 2 * given + event, minlength=4 * tune.max(initial=0) + 4)
    table = table.reshape(-1, 2, 2)
    return table[table.any(axis=(1, 2))]


def measure(table: Ints, more: bool) -> Measure:
    """Test a table of `tabulate` for an event that should be commoner, or else rarer."""
    total = table.sum(axis=0)
    lift = float(_lift(total))
    cells = table.reshape(-1, 4).astype(np.float32)
    totals = np.concatenate([block @ cells for block in np.split(_resamples(len(table)), BLOCKS)])
    resampled = totals.astype(np.float64).reshape(-1, 2, 2)
    low, high = np.quantile(_lift(resampled), [(1 - CONFIDENCE) / 2, (1 + CONFIDENCE) / 2]).tolist()
    failure = _shortfall(total, more)
    if not failure and (low <= 1 if more else high >= 1):
        failure = "It varies so much from tune to tune that it could be chance."
    observed, expected = int(total[1, 1]), float(_expected(total))
    return Measure(int(total[1].sum()), observed, expected, lift, low, high, failure)


def shuffles_passed(table: Ints, more: bool) -> int:
    """The control: how many of SHUFFLES pass when the condition is dealt to the cases at random."""
    cases = table.sum(axis=1)
    dealt = np.random.default_rng(0).multivariate_hypergeometric(
        cases.ravel(), int(table[:, 1].sum()), size=SHUFFLES
    )
    shuffled = (
        np.stack([cases - given, given], axis=1) for given in dealt.reshape(SHUFFLES, -1, 2)
    )
    # Nearly all fall short before they need an interval.
    near = (each for each in shuffled if not _shortfall(each.sum(axis=0), more))
    return sum(not measure(each, more).failure for each in near)


def _shortfall(total: Ints, more: bool) -> str:
    strength = float(_lift(total)) ** (1 if more else -1)
    if max(total[1, 1], _expected(total)) < FEWEST_EVENTS:
        return f"It is too rare in this music to judge: the test needs {FEWEST_EVENTS} events."
    if not total[0].any():
        return "There are no cases without the condition to compare it with."
    if strength < 1:
        return "This music leans the other way."
    if strength < LEAST_LIFT:
        return "This music leans that way, but too weakly to count."
    return ""


def _expected(counts: Ints | Floats) -> Floats:
    """With nothing to compare with, what was observed is what is expected."""
    without, given = counts[..., 0, :].sum(axis=-1), counts[..., 1, :].sum(axis=-1)
    rate = counts[..., 0, 1] / np.maximum(without, 1)
    return np.where(without > 0, rate * given, counts[..., 1, 1])


def _lift(counts: Ints | Floats) -> Floats:
    return np.asarray((counts[..., 1, 1] + 0.5) / (_expected(counts) + 0.5))


@remembered
def _resamples(tunes: int) -> NDArray[np.uint8]:
    """[resample, tune]: how many times each is drawn."""
    random, counts = np.random.default_rng(0), np.empty((RESAMPLES, tunes), dtype=np.uint8)
    for block in np.split(counts, BLOCKS):
        drawn = random.integers(tunes, size=block.shape) + tunes * np.arange(len(block))[:, None]
        block[:] = np.bincount(drawn.ravel(), minlength=block.size).reshape(block.shape)
    return counts
