"""Beam search for the likeliest voices around a line, one note at a time."""

from collections.abc import Mapping
from typing import Protocol

import numpy as np

from lattice import Space
from lattice.rules.collection import Collection
from lattice.rules.harmonising.costs import (
    AT_PAUSE,
    BARRED,
    CROSSING,
    TRAVEL,
    chord_costs,
    parallel,
)
from lattice.rules.harmonising.skeleton import Skeleton
from lattice.rules.patterns import FURTHEST_BACK
from lattice.rules.sequences.cells import ORDER, Slices
from music import Key
from music.time import Floats, Ints

WIDTH = 32  # drafts kept for each setting
DROPPED = 1e6
LEAST_CHANCE = 1e-9


class Mind(Protocol):
    """What the search asks of a student."""

    @property
    def space(self) -> Space: ...

    def odds(self, slices: Slices, voice: str, rows: Ints) -> Floats:
        """[row, note]: one voice's chances, after the notes that come before it."""


def search(
    mind: Mind, music: Collection, plan: Skeleton, key: Key, given: str, costs: Mapping[str, Floats]
) -> Ints:
    """[setting, chord, voice]: real pitches. The `given` voice of `music` is kept.

    `costs` are [setting, chord, note] for each other voice, so each setting has a beam of its own.
    """
    space, length = mind.space, len(music)
    settings = len(next(iter(costs.values())))
    each = np.arange(settings * WIDTH)
    setting, lowest = each // WIDTH, space.lowest - music.pieces[0].shift
    slices = Slices(space, music, len(each))
    drafts = slices.places.reshape(-1, len(each), length)  # [voice, draft, chord]
    line = space.voices.index(given)
    order = [space.voices.index(name) for name in ORDER if name in space.voices]
    free = [axis for axis in order if axis != line]
    bits, steps = np.zeros(len(each)), []
    for at in range(length):
        bits += DROPPED * _repeats(setting, drafts[free, :, max(at - 1, 0)])
        for axis in order:
            name = space.voices[axis]
            surprise = -np.log2(mind.odds(slices, name, each * length + at) + LEAST_CHANCE)
            if axis == line:
                bits += surprise[each, drafts[axis, :, at]]
                continue
            recent = drafts[:, :, [max(at - 1, 0), at]] + lowest[:, None, None]
            pitches = np.arange(space.shape[axis]) + lowest[axis]
            placed = free[: free.index(axis)]
            total = bits[:, None] + surprise + costs[name][setting, at]
            total += _leading(plan, at, recent, axis, placed, pitches)
            if name != "S" or given == "B":  # the bass is known
                bass = pitches if name == "B" else recent[-1, :, 1:]
                chords = chord_costs(key, whole=axis == free[-1])
                total += _sonority(plan, at, recent[placed, :, 1], pitches, bass, chords)
            best = total.reshape(settings, -1).argsort(axis=1, kind="stable")[:, :WIDTH].ravel()
            heirs, notes = setting * WIDTH + best // len(pitches), best % len(pitches)
            # The rules look only a little way back, so the rest is traced afterwards.
            window = slice(max(at - FURTHEST_BACK, 0), at + 1)
            drafts[:, :, window] = drafts[:, heirs, window]
            drafts[axis, :, at], bits = notes, total[heirs, notes]
            steps.append((at, axis, heirs, pitches[notes]))

    pitch = np.empty((settings, length, len(space.voices)), dtype=np.int64)
    pitch[:, :, line] = plan.main
    draft = np.arange(settings) * WIDTH + bits.reshape(settings, -1).argmin(axis=1)
    for at, axis, heirs, written in reversed(steps):
        pitch[:, at, axis], draft = written[draft], heirs[draft]
    return pitch


def _repeats(setting: Ints, chords: Ints) -> Ints:
    """1 for each draft that has come to the same chord as a better one of its setting."""
    marks = np.ones(len(setting), dtype=np.int64)
    codes = np.ravel_multi_index((setting, *chords), (len(setting), *[128] * len(chords)))
    marks[np.unique(codes, return_index=True)[1]] = 0
    return marks


def _leading(
    plan: Skeleton, at: int, recent: Ints, axis: int, placed: list[int], pitches: Ints
) -> Floats:
    """[draft, note]: how a voice stands and moves against the line and the voices placed so far."""
    was = recent[axis, :, :1]
    cost = np.zeros((len(was), len(pitches)))
    for other in placed:
        beside = recent[other, :, 1:]
        cost += CROSSING * (pitches > beside if other < axis else pitches < beside)
    if not at:
        return cost
    # The ear follows the line both from note to note and from beat to beat.
    line = {(plan.before[at], plan.first[at])}
    line |= {(column[at - 1], column[at]) for column in (plan.first, plan.main)}
    for moved in (*line, *((recent[other, :, :1], recent[other, :, 1:]) for other in placed)):
        cost += BARRED * parallel(was, pitches, *moved)
    return np.asarray(cost + TRAVEL * np.abs(pitches - was))


def _sonority(
    plan: Skeleton, at: int, placed: Ints, pitches: Ints, bass: Ints, chords: Floats
) -> Floats:
    """[draft, note]: how far the notes are from a plain chord."""
    classes = np.bitwise_or.reduce(1 << placed % 12, axis=0)[:, None] | 1 << pitches % 12
    if plan.tones[at, plan.main[at] % 12]:  # over a chord that was asked for, the line may pass
        classes |= 1 << plan.main[at] % 12
    return np.asarray(chords[classes, bass % 12] * (AT_PAUSE if plan.pause[at] else 1))
