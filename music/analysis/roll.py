"""Notes as a piano roll: how long each pitch sounds in each span of time."""

from collections.abc import Sequence

import numpy as np

from music.notes import Notes
from music.time import Bar, Floats, Ints

PITCHES = 132  # MIDI's 128, rounded up to whole octaves


def beat_edges(bars: Sequence[Bar]) -> Ints:
    """The start of every beat, then the end of the last bar."""
    starts = [beat for bar in bars for beat in range(bar.start, bar.end, bar.metre.beat)]
    return np.array([*starts, bars[-1].end], dtype=np.int64)


def piano_roll(notes: Notes, edges: Ints) -> Floats:
    """[span, pitch]: the share of each span between `edges` for which each pitch sounds."""
    spans = len(edges) - 1
    # A note is a step up at its onset and a step down at its end, so a long one costs no more.
    times = np.clip(np.concatenate([notes.onset, notes.end]), edges[0], edges[-1])
    step = np.repeat([1.0, -1.0], len(notes))
    span = np.minimum(np.searchsorted(edges, times, side="right") - 1, spans - 1)
    cell = span * PITCHES + np.tile(notes.pitch, 2)
    missed = (times - edges[span]) / np.diff(edges)[span]
    steps = np.bincount(cell, step, spans * PITCHES).reshape(spans, PITCHES)
    late = np.bincount(cell, step * missed, spans * PITCHES).reshape(spans, PITCHES)
    return np.asarray(np.round(steps.cumsum(axis=0) - late, 9), dtype=np.float64)


def fold(roll: Floats) -> Floats:
    """[span, pitch class]: a roll with its octaves added up."""
    return np.asarray(roll.reshape(len(roll), -1, 12).sum(axis=1))


def lowest(sounding: np.ndarray) -> Ints:
    """Each span's lowest pitch that is marked as sounding, or `PITCHES` where none is."""
    return np.where(sounding.any(axis=1), sounding.argmax(axis=1), PITCHES)
