"""A performance as a listener meets it: a row of attacks, each a note or a chord, on the clock."""

from dataclasses import dataclass

import numpy as np

from music.song import Song
from music.time import Floats, Ints, seconds

# In seconds. The notes of a chord follow each other this closely, and all lie within its spread.
TOGETHER, SPREAD = 0.04, 0.1
KIT = ((35, 36), (37, 38, 39, 40), (42, 44, 46, 51, 53, 59), (49, 52, 55, 57))
LAGS = 0.125 * 2 ** (np.arange(21) / 4.5)  # the edges of the spans in which neighbours are counted


@dataclass(frozen=True)
class Attacks:
    """`time` has a row for each attack. The other columns have one for each note, part by part."""

    time: Floats
    attack: Ints
    onset: Floats
    end: Floats
    pitch: Ints
    velocity: Ints
    drums: np.ndarray

    @classmethod
    def of(cls, song: Song) -> "Attacks":
        """The song must have a note."""
        onset, end, pitch, velocity = (
            np.concatenate([getattr(part.notes, column) for part in song.parts])
            for column in ("onset", "end", "pitch", "velocity")
        )
        drums = np.concatenate([np.full(len(part.notes), part.drums) for part in song.parts])
        onset, end = seconds(song.tempos, onset), seconds(song.tempos, end)
        attack = _gather(onset)
        time = np.bincount(attack, onset) / np.bincount(attack)
        return cls(time, attack, onset, end, pitch, velocity, drums)

    def __len__(self) -> int:
        return len(self.time)

    def total(self, values: np.ndarray) -> Floats:
        return np.bincount(self.attack, values, len(self)).astype(np.float64)

    def most(self, values: np.ndarray) -> Floats:
        """The greatest of each attack's values, which must not be negative."""
        result = np.zeros(len(self))
        np.maximum.at(result, self.attack, values.astype(np.float64))
        return result


def _gather(onset: Floats) -> Ints:
    """The attack that each note belongs to."""
    times, rows = np.unique(onset, return_inverse=True)
    opens, first, last = [], -np.inf, -np.inf
    for time in times.tolist():
        opens.append(time - last > TOGETHER or time - first > SPREAD)
        first, last = time if opens[-1] else first, time
    attack: Ints = (np.cumsum(opens) - 1)[rows]
    return attack


def describe(attacks: Attacks) -> Floats:
    """[attack, feature]: what makes each attack stand out, and how its neighbours lie in time."""
    time, pitched = attacks.time, ~attacks.drums
    length = np.minimum(attacks.end - attacks.onset, 4) * pitched
    count = attacks.total(pitched)
    sounds = count > 0
    top, depth = (
        attacks.most(attacks.pitch * pitched),
        attacks.most((128 - attacks.pitch) * pitched),
    )
    longest, loudest = attacks.most(length), attacks.most(attacks.velocity)
    bass_length = attacks.most(length * (128 - attacks.pitch == depth[attacks.attack]))
    top_length = attacks.most(length * (attacks.pitch == top[attacks.attack]))
    kit = [attacks.most(np.isin(attacks.pitch, keys) & attacks.drums) for keys in KIT]
    after = np.clip(np.diff(time, append=time[-1] + 4), 0.03, 4)
    before = np.append(4, after[:-1])
    deeper = (depth - nearby(depth, sounds)) / 12 * sounds
    step = np.diff(top, prepend=top[0]) * sounds
    weight = 0.3 + np.sqrt(attacks.total(length)) + 0.5 * np.maximum(deeper, 0) + kit[0] + kit[1]
    weight /= nearby(weight, np.ones(len(time)))
    columns = [
        *(np.log(after) + 1.2, np.log(before) + 1.2, np.tanh(2 * np.log(after / before))),
        *(np.log(held + 0.1) + 0.7 for held in (longest, bass_length, top_length)),
        *(np.log1p(count), sounds, deeper, (top - nearby(top, sounds)) / 12 * sounds),
        *(np.tanh(step / 3), step == 0, np.abs(step) > 2, np.minimum(longest / after, 4) / 2),
        *((loudest - nearby(loudest, np.ones(len(time)))) / 15, weight - 1, *kit),
        attacks.most(attacks.drums),
        *_changes(attacks, length, depth),
    ]
    return np.column_stack(
        [*columns, *_neighbours(time, np.ones(len(time))), *_neighbours(time, weight**2)]
    )


def nearby(values: Floats, counted: np.ndarray, reach: int = 8) -> Floats:
    """The mean of the counted values within `reach` rows of each."""
    window = np.ones(2 * reach + 1)
    total, count = (np.convolve(each, window)[reach:-reach] for each in (values * counted, counted))
    return np.asarray(total / np.maximum(count, 1))


def novelty(chroma: np.ndarray, first: Ints, stop: Ints) -> Floats:
    """How far the harmony from each row to its `stop` differs from that since its `first`."""
    so_far = np.vstack([np.zeros(12), chroma.cumsum(axis=0)])
    past, coming = so_far[:-1] - so_far[first], so_far[stop] - so_far[:-1]
    size = np.sqrt((past**2).sum(axis=1) * (coming**2).sum(axis=1))
    return np.asarray(2 - 3 * (past * coming).sum(axis=1) / (size + 1e-3) - 1.5 * (size == 0))


def _changes(attacks: Attacks, length: Floats, depth: Floats) -> list[Floats]:
    """How far the harmony after each attack differs from that before, and whether it is deepest."""
    time = attacks.time
    cell = attacks.attack * 12 + attacks.pitch % 12
    weight = np.sqrt(length) * 2 ** ((60 - attacks.pitch) / 24)
    chroma = np.bincount(cell, weight, 12 * len(time)).reshape(-1, 12)
    so_far = np.vstack([np.zeros(12), chroma.cumsum(axis=0)])
    lows = np.append(0, (2 ** (depth / 4 - 17)).cumsum())
    columns = []
    for reach in (0.4, 0.9, 1.8):
        first, stop = np.searchsorted(time, [time - reach, time + reach])
        fresh = chroma * (so_far[:-1] - so_far[first] < 0.01)
        columns.append(novelty(chroma, first, stop))
        columns.append(fresh.sum(axis=1) / (chroma.sum(axis=1) + 1e-3))
        columns.append(2 * np.diff(lows) / (lows[stop] - lows[first] + 1e-6))
    return columns


def _neighbours(time: Floats, weight: Floats) -> list[Floats]:
    """[attack, span], earlier and then later: the weight of the attacks in each span of `LAGS`."""
    so_far = np.append(0, weight.cumsum())
    sums = (so_far[np.searchsorted(time, time + lags[:, None])] for lags in (-LAGS, LAGS))
    return [np.sqrt(np.abs(np.diff(each, axis=0))).T - 0.5 for each in sums]
