"""The careful second pass: local alignment (Smith and Waterman, 1981) of many places at once.

What is compared is the move from one matched step to the next, in pitch and in time. So the key
never matters, and passing over a wrong note or an ornament leaves the moves around it intact.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from music.similarity.comparisons import Bits, Comparison, Small
from music.similarity.fingerprints import Steps
from music.similarity.passages import columns
from music.time import Ints

# How many steps the query and the song advance by.
STRIDES = ((1, 1), (1, 2), (2, 1), (2, 2), (1, 3), (3, 1))
REACH = 3
SLACK = 6  # steps that the song may run ahead of the query, or behind it
BAND = 2 * SLACK + 1
WRONG = np.float32(-3)  # bits
LOOSE, OUT_OF_TIME = 1.5, 8.5  # errors in a gap, in twelfths of a doubling


@dataclass(frozen=True)
class Alignments:
    """For each place: the evidence, and the first and last matched steps as [end, place]."""

    bits: Bits
    in_query: Ints
    in_window: Ints


def align(
    query: Steps, worth: Bits, window: Steps, real: NDArray[np.bool_], how: Comparison, timed: bool
) -> Alignments:
    """All are [step, place]. A window has SLACK more steps at each end, not all `real`."""
    gains = _gains(query, worth, window, real, how, timed)
    length, count = query.shape
    # [step of the query, how far ahead the song is, place], with a margin for strides to start in.
    score = np.zeros((REACH + length, BAND + 2 * REACH, count), np.float32)
    for step in range(1, length):
        row = score[REACH + step, REACH:-REACH]
        for (ours, theirs), gain in zip(STRIDES, gains, strict=True):
            left = REACH + ours - theirs
            np.maximum(row, score[REACH + step - ours, left : left + BAND] + gain[step], out=row)

    places = np.arange(count)
    step, lead = np.divmod(score[REACH:, REACH:-REACH].reshape(-1, count).argmax(axis=0), BAND)
    bits, last = score[REACH + step, REACH + lead, places], (step, step + lead)
    back, across = np.array(STRIDES).T
    while (going := score[REACH + step, REACH + lead, places] > 0).any():
        band = lead.clip(0, BAND - 1)
        came = score[REACH + step - back[:, None], REACH + band + (back - across)[:, None], places]
        stride = (came + gains[:, step, band, places]).argmax(axis=0)
        step, lead = step - going * back[stride], lead + going * (back - across)[stride]
    return Alignments(bits, np.array([step, last[0]]), np.array([step + lead, last[1]]))


def _gains(
    query: Steps, worth: Bits, window: Steps, real: NDArray[np.bool_], how: Comparison, timed: bool
) -> Bits:
    """[stride, step, how far ahead the song is, place]: the bits for arriving that way."""
    timing = np.float32(how.timing if timed else 0)
    stretch = _stretch(query, window, how) if how.stretches else 0
    strides = range(1, REACH + 1)
    ours = {n: _arrivals(query, np.ones(query.shape, bool), n, how) for n in strides}
    theirs = {n: [_banded(each) for each in _arrivals(window, real, n, how)] for n in strides}
    gains = np.empty((len(STRIDES), len(query), BAND, query.shape[1]), np.float32)
    for gain, (a, b) in zip(gains, STRIDES, strict=True):
        (move, time), (their_move, their_time) = ours[a], theirs[b]
        off = np.abs(their_move - move[:, None])
        # A move that is out of time loses its share for timing, and as much again.
        late = np.abs(their_time - (time + stretch)[:, None]).clip(LOOSE, OUT_OF_TIME) - LOOSE
        share = 1 - 2 * timing / (OUT_OF_TIME - LOOSE) * late
        if how.near:
            share -= (off == 1) * np.float32(1 - how.near)
        gain[:] = np.where(off <= bool(how.near), share * worth[:, None], WRONG)
        gain -= how.skip * (max(a, b) - 1)
        gain[np.isnan(late)] = -np.inf
    return gains


def _arrivals(
    steps: Steps, real: NDArray[np.bool_], stride: int, how: Comparison
) -> tuple[Small, Bits]:
    """The move and the time to each step from `stride` before it, or NaN if there is none."""
    values, gaps = columns(steps)
    lengths = np.exp2(gaps / np.float32(12))
    move, time = np.zeros_like(values), np.full(values.shape, np.nan, np.float32)
    if (count := len(steps) - stride) > 0:
        move[stride:] = how.move(values[:count], values[stride:])
        span = sum(lengths[passed : passed + count] for passed in range(stride))
        time[stride:] = np.where(real[:count] & real[stride:], 12 * np.log2(span), np.nan)
    return move, time


def _banded(rows: NDArray[Any]) -> NDArray[Any]:
    return sliding_window_view(rows, BAND, axis=0).transpose(0, 2, 1)


def _stretch(query: Steps, window: Steps, how: Comparison) -> Bits:
    """How much longer the song's notes are: the median over where two symbols running agree."""
    ours, theirs = columns(query), columns(window[SLACK:-SLACK])
    agree = how.symbols(*ours) == how.symbols(*theirs)
    agree = agree[1:] & agree[:-1]
    longer = np.sort(np.where(agree, (theirs[1] - ours[1])[1:-1], np.inf), axis=0)
    middle = longer[agree.sum(axis=0) // 2, np.arange(query.shape[1])]
    return np.where(np.isfinite(middle), middle, 0).astype(np.float32)
