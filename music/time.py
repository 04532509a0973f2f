"""Musical time: ticks, metre, tempo and the bars they make.

Time is counted in whole ticks, so that equal moments compare equal. Tick 0 is a bar line.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]

# Ticks per quarter note. It divides by 3, 5, 7, 9 and 64, so by MIDI's usual 480 and 960 too.
QUARTER = 20160


def ticks(quarters: ArrayLike) -> Ints:
    """Quarter notes as the nearest whole ticks."""
    return np.rint(np.asarray(quarters, dtype=np.float64) * QUARTER).astype(np.int64)


@dataclass(frozen=True)
class Metre:
    """A time signature. It starts a bar, and holds until the next one."""

    start: int
    numerator: int
    denominator: int

    def __post_init__(self) -> None:
        if self.numerator < 1 or self.denominator < 1 or 4 * QUARTER % self.denominator:
            raise ValueError(f"{self} is not a time signature")

    def __str__(self) -> str:
        return f"{self.numerator}/{self.denominator}"

    @property
    def bar(self) -> int:
        """The length of a bar."""
        return 4 * QUARTER * self.numerator // self.denominator

    @property
    def compound(self) -> bool:
        """Whether a beat divides in three."""
        return self.denominator >= 8 and self.numerator % 3 == 0 and self.numerator > 3

    @property
    def beat(self) -> int:
        """The length of a beat as people tap it: 6/8 has two, each a dotted quarter."""
        return 4 * QUARTER // self.denominator * (3 if self.compound else 1)


@dataclass(frozen=True)
class Tempo:
    """Quarter notes a minute, from `start` until the next tempo."""

    start: int
    qpm: float

    def __post_init__(self) -> None:
        if not 0 < self.qpm < np.inf:
            raise ValueError(f"{self.qpm} is not a tempo")


@dataclass(frozen=True)
class Bar:
    """One bar. It is shorter than its metre only where the next metre cuts in."""

    number: int
    start: int
    end: int
    metre: Metre


def lay_bars(metres: Sequence[Metre], end: int, first_number: int) -> tuple[Bar, ...]:
    """The whole bars that cover the time from 0 to `end`."""
    bars: list[Bar] = []
    for metre, following in zip(metres, [*metres[1:], None], strict=True):
        until = following.start if following else end + metre.bar
        for start in range(metre.start, min(until, end), metre.bar):
            bars.append(Bar(first_number + len(bars), start, min(start + metre.bar, until), metre))
    return tuple(bars)


def seconds(tempos: Sequence[Tempo], times: ArrayLike) -> Floats:
    """When each of `times` falls on the clock."""
    starts = np.array([tempo.start for tempo in tempos])
    pace = np.array([60 / (tempo.qpm * QUARTER) for tempo in tempos])
    elapsed = np.concatenate([[0], np.cumsum(np.diff(starts) * pace[:-1])])
    at = np.searchsorted(starts, times, side="right") - 1
    return np.asarray(elapsed[at] + (np.asarray(times) - starts[at]) * pace[at], dtype=np.float64)


def usual_qpm(tempos: Sequence[Tempo], end: int) -> float:
    """The median tempo up to `end`, which a pause or a slow introduction does not move."""
    starts, qpms = np.array([(tempo.start, tempo.qpm) for tempo in tempos]).T
    held = np.diff(np.minimum(starts, max(end, 1)), append=max(end, 1))
    return float(np.quantile(qpms, 0.5, weights=held, method="inverted_cdf"))
