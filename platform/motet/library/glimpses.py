"""A thumbnail of a fragment, in a few hundred bytes."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from composer.arrangement import MOST_BARS
from composer.isolation import isolate
from lattice.fragments import KINDS, Fragments, Frame, Kind
from motet.schema import Schema
from music.notation.voices import FEET

WIDTH, HEIGHT = 240, 24
MOST_MARKS = 96
USUAL_BARS = 4
BARS: dict[Kind, int] = {"drums": 2, "dynamics": MOST_BARS, "form": MOST_BARS}
CYMBALS = (42, 46, 49, 51, 52, 53, 54, 55, 57, 59, 69, 70)


class Glimpse(Schema):
    marks: list[tuple[int, int, int]]  # left and right, up to 240, and height, up to 24
    words: list[str]  # for each mark, a chord's symbol or a section's letter


def glimpses(fragments: Fragments) -> dict[Kind, Glimpse]:
    return {kind: glimpse(fragments, kind) for kind in KINDS if getattr(fragments, kind)}


def glimpse(fragments: Fragments, kind: Kind) -> Glimpse:
    frame = fragments.frame
    if kind == "form" and fragments.form:
        sections = fragments.form.sections
        edges = frame.edges[np.cumsum([frame.first_full_bar, *(each.bars for each in sections)])]
        return _drawn(frame, kind, edges[:-1], edges[1:], 0, [each.label for each in sections])
    if kind == "dynamics" and fragments.dynamics:
        loudness = np.clip((np.array(fragments.dynamics.levels) - 30) / 90, 0.05, 1)
        return _drawn(frame, kind, frame.edges[:-1], frame.edges[1:], loudness)
    if kind == "drums" and fragments.drums:
        hits = fragments.drums.hits
        row = np.select([np.isin(hits.key, FEET), np.isin(hits.key, CYMBALS)], [0, 1], 0.5)
        return _drawn(frame, kind, hits.onset, hits.onset, row)
    song = isolate(fragments, kind).song
    if kind == "harmony":
        starts, ends = [c.start for c in song.chords], [c.end for c in song.chords]
        return _drawn(frame, kind, starts, ends, 0, [c.symbol(frame.key) for c in song.chords])
    notes = song.pitched
    steps = np.sign(np.diff(notes.pitch, prepend=notes.pitch[:1]))
    height = steps.cumsum() if kind == "contour" else notes.pitch
    return _drawn(frame, kind, notes.onset, notes.end, 0 if kind == "rhythm" else height, fit=True)


def _drawn(
    frame: Frame,
    kind: Kind,
    start: ArrayLike,
    end: ArrayLike,
    height: ArrayLike,
    words: Sequence[str] = (),
    fit: bool = False,
) -> Glimpse:
    """A few bars from where it starts. Heights run from 0 to 1, or are made to `fit`."""
    start, end, height = np.broadcast_arrays(start, end, height)
    if not len(start):
        return Glimpse(marks=[], words=[])
    first = max(int(frame.bar_at(start).min()), frame.first_full_bar)
    left = min(frame.edges[first], start.min())  # earlier for a pickup
    right = frame.edges[min(first + BARS.get(kind, USUAL_BARS), len(frame.bars))]
    shown = start < right
    height = height[shown]
    if fit:
        height = 0.5 + (height - (height.max() + height.min()) / 2) / max(np.ptp(height), 4)
    across = (np.minimum([start[shown], end[shown]], right) - left) / (right - left)
    marks = np.rint([*across * WIDTH, height * HEIGHT]).astype(int).T
    if words:
        count = min(len(marks), MOST_MARKS)
        return Glimpse(marks=marks[:count].tolist(), words=list(words[:count]))
    distinct = list(dict.fromkeys(map(tuple, marks.tolist())))
    return Glimpse(marks=distinct[:: math.ceil(len(distinct) / MOST_MARKS)], words=[])
