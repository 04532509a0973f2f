"""Follow the beat through a performance, by Viterbi over the tempo and the place in the beat.

The model is that of Raphael, "A hybrid graphical model for rhythmic parsing" (Artificial
Intelligence, 2002), with the tempo in steps and with what the network hears as the evidence.
"""

import numpy as np

from music.analysis.timing.hearing import PERIODS, STEPS, Heard
from music.time import Floats, Ints

TEMPOS = np.geomspace(PERIODS[0], PERIODS[-1], 2 * len(PERIODS) - 1)  # seconds to a beat
SLIP, SWAY = 0.025, 0.07  # a gap is wrong by about this many seconds, and this share of itself
TAILS = 5  # Student's degrees of freedom, since a player sometimes waits
CHANGE = 2.0  # the cost of moving one row of `TEMPOS`, which is 6%
NO_ADVANCE = 2.0  # the cost of two attacks in one place, as in a rolled chord
STEP_WEIGHT, PERIOD_WEIGHT = 1.0, 0.15  # neighbours say much the same about the period

_ADVANCE = (np.arange(STEPS) - np.arange(STEPS)[:, None]) % STEPS  # [from, to]
_ROWS = np.arange(len(TEMPOS))


def find_places(time: Floats, heard: Heard) -> Floats:
    """Where each attack falls, in beats from the beat that the first is in."""
    period = (heard.period[:, _ROWS // 2] + heard.period[:, (_ROWS + 1) // 2]) / 2
    best = (PERIOD_WEIGHT * period)[:, :, None] + (STEP_WEIGHT * heard.step)[:, None, :]
    gaps, slope = np.diff(time).tolist(), CHANGE * _ROWS[:, None].astype(np.float32)
    for index, gap in enumerate(gaps):  # best is [attack, tempo, step]
        before = best[index] - best[index].max()
        slower = np.maximum.accumulate(before + slope) - slope
        quicker = np.maximum.accumulate((before - slope)[::-1])[::-1] + slope
        fit = _advances(gap, TEMPOS[:, None])[1].T[_ADVANCE]  # [from, to, tempo]
        best[index + 1] += (np.maximum(slower, quicker).T[:, None, :] + fit).max(axis=0).T
    tempo, step = divmod(int(best[-1].argmax()), STEPS)
    moves = []
    for index in reversed(range(len(gaps))):
        steps, fit = (each[_ADVANCE[:, step]] for each in _advances(gaps[index], TEMPOS[tempo]))
        tempo, step = divmod(int((best[index] - abs(slope - slope[tempo]) + fit).argmax()), STEPS)
        moves.append(steps[step])
    return np.cumsum([step, *moves[::-1]], dtype=np.float64) / STEPS


def _advances(gap: float, period: Floats) -> tuple[Floats, Floats]:
    """For each move round the beat: its likeliest number of steps, and how well that fits."""
    exact = gap / period * STEPS
    steps = _ADVANCE[0] + STEPS * np.maximum(np.rint((exact - _ADVANCE[0]) / STEPS), 0)
    error = (steps - exact) * (period / STEPS / (SLIP**2 + (SWAY * gap) ** 2) ** 0.5)
    return steps, -(TAILS + 1) / 2 * np.log1p(error**2 / TAILS) - NO_ADVANCE * (steps == 0)


def beat_times(time: Floats, places: Floats, until: float) -> Floats:
    """When each beat falls, from beat 0 to the first one after `until`."""
    known, rows = np.unique(places, return_inverse=True)
    when = np.bincount(rows, time) / np.bincount(rows)
    if len(known) < 2:  # one blur of notes
        return np.array([when[0], max(until, when[0] + PERIODS[-1])])
    return stretch(np.arange(int(stretch(until, when, known)) + 2), known, when)


def stretch(at: Floats | Ints | float, given: Floats | Ints, values: Floats | Ints) -> Floats:
    """Interpolate, and go on beyond either end at the slope of the last few points there."""
    near = min(4, len(given) - 1)
    early, late = (
        (values[b] - values[a]) / (given[b] - given[a]) for a, b in ((0, near), (-1 - near, -1))
    )
    beyond = early * np.minimum(at - given[0], 0) + late * np.maximum(at - given[-1], 0)
    return np.asarray(np.interp(at, given, values) + beyond)
