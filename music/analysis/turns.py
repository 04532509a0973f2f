"""Which part has the tune in each bar, and so where it passes from the lead to another.

A network hears each part bar by bar, beside the others. Viterbi then follows the tune, which
stays with the lead unless another part clearly has it for a while. An accompanist's introduction,
or a fill between the lines of a song, is not the tune.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

import numpy as np
from numpy.typing import NDArray

from music.analysis import networks
from music.analysis.line import highest_at_onset, top_line
from music.notes import Notes
from music.song import Song
from music.time import QUARTER, Floats, Ints

DOUBT, HANDOVER = 1.0, 3.0  # in log-odds: what another part pays for each bar, and each change
SURE = 4.0  # no bar's log-odds count for more


@dataclass(frozen=True)
class Turn:
    """The notes that `part` starts from `start` and before `end` have the tune."""

    start: int
    end: int
    part: int


def tune_odds(song: Song, parts: Sequence[int]) -> Floats:
    """[part, bar]: the log-odds that it has the tune, or NaN where it starts no note."""
    features = describe(song, parts)
    odds = np.array([networks.run("turns", part) @ [-1, 1] for part in features])
    return np.where(features[:, :, 0] > 0, odds.clip(-SURE, SURE), np.nan)


def follow_tune(song: Song, odds: Mapping[int, Floats], lead: int) -> tuple[Turn, ...]:
    """`odds` has the rows of `tune_odds` for the lead and for the parts that may take over."""
    parts = [lead, *(part for part in odds if part != lead)]
    best = np.nan_to_num(np.array([odds[part] for part in parts]).T) - DOUBT
    best[:, 0] = np.nan_to_num(np.logaddexp(0, np.nan_to_num(odds[lead], nan=-SURE)))
    if (best.argmax(axis=1) == 0).all():
        return ()
    best[[0, -1], 1:] -= HANDOVER / 2
    for bar in range(1, len(best)):
        best[bar] += np.maximum(best[bar - 1], best[bar - 1].max() - HANDOVER)
    path = [int(best[-1].argmax())]
    for row in best[-2::-1]:
        path.append(path[-1] if row[path[-1]] >= row.max() - HANDOVER else int(row.argmax()))
    runs = [(parts[row], len(list(bars))) for row, bars in groupby(reversed(path))]
    cuts, bar = [0], 0
    for (giver, length), (taker, _) in pairwise(runs):
        bar += length
        cuts.append(max(_handover(song, giver, taker, bar), cuts[-1]))
    spans = zip(cuts, [*cuts[1:], song.bars[-1].end], runs, strict=True)
    return tuple(Turn(a, b, part) for a, b, (part, _) in spans if part != lead and a < b)


def _handover(song: Song, giver: int, taker: int, bar: int) -> int:
    """The bar line, unless the tune ends just after it or comes in with an upbeat."""
    line, window = song.bars[bar].start, [song.bars[bar - 1].start, song.bars[bar].end]
    given, taken = (
        (onset := song.parts[part].notes.onset)[slice(*np.searchsorted(onset, window))]
        for part in (giver, taker)
    )
    if len(taken) and (not len(given) or given[-1] < taken[0]):
        return int(taken[0])
    return line


def holders(times: Ints, lead: int, turns: Sequence[Turn]) -> Ints:
    """The part that has the tune at each time."""
    edges = [time for turn in turns for time in (turn.start, turn.end)]
    parts: Ints = np.array([lead, *(part for turn in turns for part in (turn.part, lead))])
    return parts[np.searchsorted(edges, times, side="right")]


def tune_rows(
    parts: Mapping[int, Notes], lead: int, turns: Sequence[Turn] = ()
) -> dict[int, NDArray[np.bool_]]:
    """Which notes are the tune, for the lead and each of the pitched `parts` that takes a turn."""
    rows = {}
    for index in sorted(parts.keys() & {lead, *(turn.part for turn in turns)}):
        rows[index] = holders(parts[index].onset, lead, turns) == index
        if len(leading := parts[index][rows[index]]):
            rows[index][rows[index].copy()] = top_line(leading, len(parts) == 1)
    return rows


def describe(song: Song, parts: Sequence[int]) -> Floats:
    """[part, bar, feature]: how each part moves in a bar, beside the others and the whole song."""
    edges = np.array([*(bar.start for bar in song.bars), song.bars[-1].end])
    own = np.array([_by_bar(song.parts[part].notes, edges) for part in parts], dtype=np.float32)
    plays = own[:, :, :1]
    others = plays.sum(axis=0) - plays
    around = (own.sum(axis=0) - own) / np.maximum(others, 1)
    usual = own.sum(axis=1, keepdims=True) / plays.sum(axis=1, keepdims=True)
    height = np.where(plays > 0, own[:, :, 1:2], np.nan)
    higher = (height[None] > height[:, None]).sum(axis=1)
    # Parts that pass a tune between them are single lines that seldom play at once.
    single = (plays * (own[:, :, 2:3] < 0.2) * (height > -1))[:, :, 0]
    shared = single @ plays[:, :, 0].T / plays.sum(axis=1).T
    rival = (single.sum(axis=0) - single)[:, :, None] > 0
    whole = [
        plays.mean(axis=1, keepdims=True),
        (rival * plays).sum(axis=1, keepdims=True) / plays.sum(axis=1, keepdims=True),
        np.where(np.eye(len(parts)), 0, shared).max(axis=0)[:, None, None],
        np.where(np.eye(len(parts)), 0, single.mean(axis=1)).max(axis=1)[:, None, None],
    ]
    wide = np.concatenate([usual[:, :, 1:], *whole], axis=2).repeat(len(edges) - 1, axis=1)
    ranks = [np.log1p(others), np.log1p(higher), (higher == others) * plays, rival]
    return np.concatenate([own, around, wide, *ranks], axis=2, dtype=np.float32)


def _by_bar(notes: Notes, edges: Ints) -> Floats:
    """[bar, feature], with zeros where the part starts no note."""
    top = highest_at_onset(notes)
    pitch, onset, duration = notes.pitch[top], notes.onset[top], notes.duration[top]
    bar = np.searchsorted(edges, onset, side="right") - 1
    gap = np.diff(onset, append=notes.end.max())
    move = np.abs(np.diff(pitch, prepend=pitch[0]))
    thickness = np.diff(np.flatnonzero(top), prepend=-1)
    per_note = [
        np.ones(len(pitch)),
        (pitch - 68) / 12,
        np.log(thickness),
        np.log2(np.clip(gap / QUARTER, 1 / 8, 4)) / 2,
        np.minimum(duration / gap, 2),
        duration > gap + QUARTER // 8,
        *(move == 0, (move == 1) | (move == 2), (move == 3) | (move == 4), move > 7),
        np.diff(gap, prepend=gap[0]) != 0,
        onset % QUARTER == 0,
        pitch == np.roll(pitch, 2),
        pitch == np.roll(pitch, 4),
    ]
    count = np.bincount(bar, minlength=len(edges) - 1)
    means = [np.bincount(bar, each, len(count)) / np.maximum(count, 1) for each in per_note]
    return np.column_stack([*means, np.log1p(count) / 2])
