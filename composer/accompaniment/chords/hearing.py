"""What the chord model hears of a melody at each beat."""

from typing import NamedTuple

import numpy as np

from music import Key, Notes, Song
from music.analysis.chords import stresses
from music.analysis.roll import beat_edges, fold, piano_roll
from music.time import Floats, Ints

AROUND = (4, 16)  # beats to each side, for the passage's own scale


class Heard(NamedTuple):
    edges: Ints  # the start of each beat, then the end of the last
    stress: Ints  # [beat]: AT_BAR, AT_HALF_BAR or AT_BEAT
    profiles: Floats  # [beat, view, pitch class]
    cues: Floats  # [beat, cue]: what has no pitch


def hear(tune: Notes, song: Song, key: Key) -> Heard:
    """`tune` lies within the bars of `song`."""
    edges, stress = beat_edges(song.bars), stresses(song.bars)
    halves = np.insert(edges, np.arange(1, len(edges)), (edges[:-1] + edges[1:]) // 2)
    early, late = fold(piano_roll(tune, halves)).reshape(-1, 2, 12).transpose(1, 0, 2).clip(0, 1)
    beats = (early + late) / 2
    bar = np.searchsorted([bar.start for bar in song.bars], edges[:-1], side="right") - 1
    half = np.cumsum(stress < stress.max(initial=2)) - 1
    in_bar, in_half = _means(beats, bar), _means(beats, half)
    opening = early[bar.searchsorted(np.arange(len(in_bar)))]
    home = np.zeros((2, 12))
    home[int(key.mode == "minor"), key.tonic] = 1
    views = [
        early,
        late,
        *(_shifted(beats, by) for by in (-2, -1, 1, 2)),
        *(_shifted(in_half, by)[half] for by in (-1, 0, 1)),
        *(_shifted(in_bar, by)[bar] for by in (-1, 0, 1)),
        *(_shifted(opening, by)[bar] for by in (0, 1)),
        *(_around(beats, reach) for reach in AROUND),
        *(np.tile(row, (len(beats), 1)) for row in home),
    ]
    struck = np.diff(tune.onset.searchsorted(edges)).clip(0, 4) / 4
    ends = [bar == bar[beats.any(axis=1)][at] for at in (0, -1)]
    cues = np.column_stack([np.eye(3)[stress], struck, *ends])
    return Heard(edges, stress, np.sqrt(np.stack(views, axis=1)), cues)


def from_each_root(profiles: np.ndarray, cues: np.ndarray) -> np.ndarray:
    """[beat, root, input]: the same for any transposition of the melody and the root together."""
    turned = profiles[:, :, (np.arange(12)[:, None] + np.arange(12)) % 12].transpose(0, 2, 1, 3)
    same = np.repeat(cues[:, None], 12, axis=1)
    return np.concatenate([turned.reshape(len(profiles), 12, -1), same], axis=2)


def _means(beats: Floats, group: Ints) -> Floats:
    starts = np.flatnonzero(np.diff(group, prepend=-1))
    return np.asarray(np.add.reduceat(beats, starts) / np.bincount(group)[:, None])


def _shifted(rows: Floats, by: int) -> Floats:
    return np.pad(rows, ((2, 2), (0, 0)))[2 + by : 2 + by + len(rows)]


def _around(beats: Floats, reach: int) -> Floats:
    totals, at = np.vstack([np.zeros(12), beats.cumsum(axis=0)]), np.arange(len(beats))
    heard = totals[np.minimum(at + reach + 1, len(beats))] - totals[np.maximum(at - reach, 0)]
    return np.asarray(heard.clip(0) / np.maximum(heard.max(axis=1, keepdims=True), 1))
