"""Run the model over pairs of streams, in batches. Torch loads at the first call."""

import math
import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache, partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from music.time import Floats, Ints
from scoring import devices
from scoring.stream import BEAT, Bools, Pair, Singles, Stream
from scoring.weights import Weights, locate

if TYPE_CHECKING:
    from scoring.model.network import Network

BEATS_AT_ONCE = 1300  # summed over the pairs in a batch
BEATS_ON_A_GPU = 40_000
THREADS = min(os.cpu_count() or 1, 4)


class Measure(NamedTuple):
    """What the model makes of one pair. Values by beat are zero where the sides do not meet."""

    score: Singles  # (beats,)
    saved: Singles  # (2, beats): the bits saved on each side's notes
    meeting: Bools  # (beats,)
    gains: Singles  # the bits saved on each of the first side's events, and then the second's

    def by_bar(self, lines: Ints) -> Floats:
        """Each bar's score and the bits saved on each side, as means over its beats: (3, bars).

        A beat that a side sits out earns nothing, or the mean of the others if that is lower. So
        playing less dilutes a good score and does not mend a bad one.
        """
        apart = min(float(self.score.sum()) / np.count_nonzero(self.meeting), 0)
        means = bar_means(np.array([self.score - apart * self.meeting, *self.saved]), lines)
        means[0] += apart
        return means


def bar_means(values: np.ndarray, lines: Ints) -> Floats:
    """Rows of values by beat, as means by bar. A beat across a bar line is shared by the two."""
    running = np.zeros((len(values), values.shape[1] + 1))
    np.cumsum(values, axis=1, dtype=np.float64, out=running[:, 1:])
    at, beats = lines / BEAT, np.arange(running.shape[1])
    totals = np.array([np.interp(at, beats, row) for row in running])
    means: Floats = (totals[:, 1:] - totals[:, :-1]) / np.maximum(at[1:] - at[:-1], 1 / BEAT)
    return means


def measure(pairs: Sequence[Pair], weights: Weights = None) -> Iterator[Measure]:
    """Measure pairs that `reasons.objection` lets through."""
    if pairs:
        yield from measure_with(_network(weights), pairs)


def measure_with(network: "Network", pairs: Sequence[Pair]) -> Iterator[Measure]:
    batches = _batches(pairs, BEATS_AT_ONCE if str(network.device) == "cpu" else BEATS_ON_A_GPU)
    work = partial(_measured, network), ([pairs[at] for at in batch] for batch in batches)
    if len(batches) == 1 or THREADS == 1:
        found = list(map(*work))
    else:
        # Whole batches share the cores out well, since torch and NumPy let go of the interpreter.
        with ThreadPoolExecutor(THREADS) as pool:
            found = list(pool.map(*work))
    by_place = dict(zip(chain(*batches), chain(*found), strict=True))
    return (by_place[at] for at in range(len(pairs)))


def _batches(pairs: Sequence[Pair], most_beats: int) -> list[list[int]]:
    """The pairs' places, with like lengths together, since a batch is padded to its longest."""
    beats = [max(a.beats, b.beats) for a, b in pairs]
    if sum(beats) > most_beats:  # even shares, so that the threads finish together
        most_beats = math.ceil(
            sum(beats) / (math.ceil(sum(beats) / most_beats / THREADS) * THREADS)
        )
    batches: list[list[int]] = []
    for at in sorted(range(len(pairs)), key=lambda at: -beats[at]):
        if not batches or len(batches[-1]) * beats[batches[-1][0]] >= most_beats:
            batches.append([])
        batches[-1].append(at)
    return batches


def warm_up(weights: Weights = None) -> None:
    """Import torch and load the model now, so that the first score does not wait for them."""
    scale = np.array([[BEAT * i, BEAT, 60 + i] for i in range(8)])
    stream = Stream(scale, np.array([0, 8 * BEAT]))
    next(measure([(stream, stream)], weights))


def _measured(network: "Network", batch: Sequence[Pair]) -> list[Measure]:
    import torch

    with torch.inference_mode():
        gains, saved, _, _, score, meeting = (part.cpu().numpy() for part in network(batch))
    first, found = 0, []
    for index, (a, b) in enumerate(batch):
        beats, last = max(a.beats, b.beats), first + len(a.events) + len(b.events)
        own = index, ..., slice(beats)
        found.append(Measure(score[own], saved[own], meeting[own], gains[first:last]))
        first = last
    return found


def _network(weights: Weights) -> "Network":
    import torch

    # One sum is too small to share out, and on a busy machine threads wait for each other.
    if "OMP_NUM_THREADS" not in os.environ and torch.get_num_threads() > 1:
        torch.set_num_threads(1)
    path = locate(weights)
    return _load(path, path.stat().st_mtime_ns, devices.current())


@lru_cache(maxsize=4)
def _load(path: Path, _modified: int, device: str) -> "Network":
    from scoring.model.network import Network

    return Network.load(path).to(device)
