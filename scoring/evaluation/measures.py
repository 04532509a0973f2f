"""Everything that the experiments measure of a pair."""

import numpy as np

import scoring
from music import Song
from music.time import Floats
from scoring import paper
from scoring.stream import CONSONANT, rows, steps

PAPER_FIELDS = ("pitch", "duration", "position")  # the three that the paper reports
MEASURES = (
    *(f"Paper: {field}" for field in PAPER_FIELDS),
    "Paper: total",
    "Default: flow score",
    "Default: bits a beat",
    "Consonance",
    "Fields: pitch",
    "Fields: duration",
    "Fields: rhythm",
)


def measure(a: Song, b: Song) -> Floats:
    """A value for each of `MEASURES`, which is NaN where that measure declines to judge."""
    values = np.full(len(MEASURES), np.nan)
    if not (len(a.pitched) and len(b.pitched)):
        return values
    estimate, flow, fields = paper.estimate(a, b), scoring.flow(a, b), paper.fields(a, b)
    values[:] = [
        *(estimate.flow[field] for field in PAPER_FIELDS),
        estimate.total,
        *([np.nan] * 2 if flow.reason else [flow.total, flow.bits_per_beat]),
        consonance(a, b),
        *([fields.pitch, fields.duration, fields.rhythm] if fields else [np.nan] * 3),
    ]
    return values


def consonance(a: Song, b: Song) -> float:
    """The baseline: the share of the intervals sounding between two songs that are consonant."""
    length = int(steps(max(a.end, b.end))) + 1
    together = _sounding(a, length).T @ _sounding(b, length)
    return float(together[CONSONANT].sum() / max(together.sum(), 1))


def _sounding(song: Song, length: int) -> Floats:
    """1 where a pitch class sounds at a step: (length, 12)."""
    roll = np.zeros((length, 12))
    for onset, duration, pitch in rows(song.pitched):
        roll[onset : onset + duration, pitch % 12] = 1
    return roll
