"""Which of a part's notes are its tune."""

import numpy as np
from numpy.typing import NDArray

from music.analysis import networks
from music.analysis.roll import PITCHES
from music.notes import Notes
from music.time import QUARTER, Floats, Ints

THICK = 0.8  # a part in which less than this share of the notes is on top accompanies something
ON_TOP = 1.5  # log-odds for high notes of the skyline: to lose one is worse than to keep a stray


def top_line(notes: Notes, accompanies_itself: bool) -> NDArray[np.bool_]:
    """At most one note for each onset.

    In a line or a row of chords, it is the highest, unless that starts under a held note of the
    tune. In a part that accompanies itself, or has both a pianist's hands, a network picks it out.
    """
    line = skyline(notes)
    if line.sum() >= THICK * len(notes) or not (accompanies_itself or _has_two_hands(notes)):
        return line
    odds = networks.run("piano", describe(notes)) @ [-1, 1]
    odds += ON_TOP * (line & (notes.pitch > np.median(notes.pitch)))
    order = np.lexsort((odds, notes.onset))
    picked = np.zeros(len(notes), dtype=np.bool_)
    picked[order[highest_at_onset(notes)]] = True
    picked &= odds > 0
    if not picked.any():
        return line
    picked[picked.copy()] = skyline(notes[picked])
    return picked


def highest_at_onset(notes: Notes) -> NDArray[np.bool_]:
    return np.diff(notes.onset, append=np.iinfo(np.int64).max) > 0


def skyline(notes: Notes) -> NDArray[np.bool_]:
    """The highest note at each onset, unless it starts under an earlier one that is still held."""
    line = highest_at_onset(notes)
    rows = np.flatnonzero(line)
    held_pitch = held_until = 0
    columns = (rows, notes.onset[rows], notes.end[rows], notes.pitch[rows])
    for row, onset, end, pitch in zip(*(column.tolist() for column in columns), strict=True):
        # Legato playing overlaps a little, so the held note must cover most of this one.
        if pitch < held_pitch and held_until - onset > max(0.75 * (end - onset), QUARTER // 8):
            line[row] = False
        else:
            held_pitch, held_until = pitch, end
    return line


def _has_two_hands(notes: Notes) -> bool:
    low, high = np.quantile(notes.pitch, [0.1, 0.9])
    return bool(low < 55 and high - low >= 19)


def describe(notes: Notes) -> Floats:
    """[note, feature]: where each note lies among those around it. Loudness is left out."""
    pitch, onset = notes.pitch, notes.onset
    times, first, at, count = np.unique(onset, True, True, True)
    top, line = highest_at_onset(notes), skyline(notes)
    rank = np.arange(len(notes)) - first[at]
    gaps = np.diff(times, append=notes.end.max())
    length = np.log2(np.clip(notes.duration, QUARTER // 16, 8 * QUARTER) / np.median(gaps))
    stop = np.maximum(np.searchsorted(times, notes.end - notes.duration // 5), at + 1)
    above, below = _company(at, stop, pitch)
    rise = np.diff(pitch, prepend=pitch[0])
    columns = [
        *(top, line, rank == 0, np.log(count[at]), np.log(count[at] - rank), length / 2),
        *(np.log1p(above), np.log1p(below), np.log(stop - at), (pitch - 66) / 12),
        *(np.tanh(rise / 4), rise / 12, np.tanh(np.diff(length, prepend=0) * 2) * (rank > 0)),
        *(onset % QUARTER == 0, np.tanh(np.log(gaps / np.median(gaps)))[at]),
        np.tanh(np.log(notes.duration / gaps[at])),
        *((pitch - np.quantile(pitch, share)) / 12 for share in (0.5, 0.85)),
        *((pitch - level) / 12 for level in _running(pitch[line], onset[line], onset)),
        *((pitch - level) / 12 for level in _running(pitch, onset, onset)),
        *_steps(notes, times, at, stop),
    ]
    return np.column_stack(columns)


def _company(start: Ints, stop: Ints, pitch: Ints) -> tuple[Ints, Ints]:
    """How many notes sound above and below each as it starts. Times are counted in onsets."""
    changes = np.zeros((stop.max() + 1, PITCHES), dtype=np.int16)
    np.add.at(changes, (start, pitch), 1)
    np.add.at(changes, (stop, pitch), -1)
    under = (changes.cumsum(axis=0, dtype=np.int16) > 0).cumsum(axis=1, dtype=np.int16)
    return under[start, -1] - under[start, pitch], np.maximum(under[start, pitch] - 1, 0)


def _running(pitch: Ints, onset: Ints, at: Ints) -> Ints:
    """[quantile, time]: the middle, high and highest of the 17 pitches around each time."""
    windows = np.lib.stride_tricks.sliding_window_view(np.pad(pitch, 8, mode="reflect"), 17)
    levels: Ints = np.sort(windows, axis=1)[:, [8, 12, 16]].T
    return levels[:, np.minimum(np.searchsorted(onset, at), len(pitch) - 1)]


def _steps(notes: Notes, times: Ints, at: Ints, stop: Ints) -> list[NDArray[np.bool_]]:
    """Whether a note ends as each one starts, or starts as it ends, at each small interval."""
    starts, stops = np.zeros((2, len(times) + 1, PITCHES + 24), dtype=np.bool_)
    pitch = notes.pitch + 12
    starts[at, pitch] = stops[stop, pitch] = True
    return [
        *(
            table[time[:, None], pitch[:, None] + moves].any(axis=1)
            for table, time in ((stops, at), (starts, stop))
            for moves in ([0], [-2, -1, 1, 2], [-5, -4, -3, 3, 4, 5])
        ),
        starts[at, pitch - 12],
        starts[at, pitch + 12],
    ]
