"""The flow between two songs."""

import os
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from music import QUARTER, Song
from music.time import Floats
from scoring import reasons
from scoring.stream import BEAT, Stream, bar_lines
from scoring.weights import Weights, locate

if TYPE_CHECKING:
    from scoring.network import Network

FLOOR = -10.0  # the score of a pair that cannot be judged; every judged score is above it


@dataclass(frozen=True)
class Flow:
    """How well two songs answer each other when played together.

    With a `reason`, the pair could not be judged: `total` and every bar are `FLOOR`, the bits are
    zero, and the reason is to be shown in their place.
    """

    total: float  # the flow score: above zero, the two sound as if they belong together
    bits_per_beat: float  # pure information flow, the sum of the two directions
    a_to_b: float  # the bits a beat that hearing the first saves in predicting the second
    b_to_a: float
    bars: tuple[float, ...]  # the flow score of each of the longer song's bars
    reason: str | None = None


def flow(song_a: Song, song_b: Song, weights: Weights = None) -> Flow:
    """Score the pitched notes of one song against another's, both starting at tick 0."""
    longer = max(song_a, song_b, key=lambda song: (song.end, repr(song.metres)))
    a, b = Stream.of(song_a), Stream.of(song_b)
    if reason := _missing(song_a, song_b) or reasons.objection(a, b):
        return Flow(FLOOR, 0.0, 0.0, 0.0, (FLOOR,) * len(longer.bars), reason)

    from scoring.measure import measure

    beats = measure(_network(weights), a, b)
    a_to_b, b_to_a = beats.mean(beats.a_to_b), beats.mean(beats.b_to_a)
    return Flow(beats.total, a_to_b + b_to_a, a_to_b, b_to_a, _by_bar(beats.score, longer))


def warm_up(weights: Weights = None) -> None:
    """Import torch and load the model now, so that the first score does not wait for them."""
    from scoring.measure import measure

    scale = np.array([[BEAT * i, BEAT, 60 + i] for i in range(8)])
    stream = Stream(scale, np.array([0, 8 * BEAT]))
    measure(_network(weights), stream, stream)


def _missing(*songs: Song) -> str | None:
    if any(song.end > reasons.MOST_BEATS * QUARTER for song in songs):
        return reasons.TOO_LONG
    if any(not any(len(part.notes) for part in song.parts) for song in songs):
        return reasons.SILENT
    return None if all(len(song.pitched) for song in songs) else reasons.DRUMS


def _by_bar(score: Floats, song: Song) -> tuple[float, ...]:
    """Each bar's mean. A beat that straddles a bar line is shared between the two."""
    lines = bar_lines(song) / BEAT
    running = np.interp(lines, np.arange(len(score) + 1), np.cumsum([0, *score]))
    return tuple((np.diff(running) / np.maximum(np.diff(lines), 1 / BEAT)).tolist())


def _network(weights: Weights) -> "Network":
    import torch

    # The sums are too small to share out, and on a busy machine threads wait for each other.
    if "OMP_NUM_THREADS" not in os.environ and torch.get_num_threads() > 1:
        torch.set_num_threads(1)
    path = locate(weights)
    return _load(path, path.stat().st_mtime_ns)


@lru_cache(maxsize=4)
def _load(path: Path, _modified: int) -> "Network":
    from scoring.network import Network

    return Network.load(path)
