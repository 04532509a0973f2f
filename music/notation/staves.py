"""Choose a part's staves and clefs, and share a keyboard's notes between the hands."""

import re
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from music.song import Part
from music.time import Bar, Ints


class Clef(NamedTuple):
    sign: str
    line: int
    middle: int  # the pitch on the middle line
    octaves: int = 0


TREBLE, BASS, ALTO = Clef("G", 2, 71), Clef("F", 4, 50), Clef("C", 3, 60)
TENOR_TREBLE, LOW_BASS = Clef("G", 2, 59, -1), Clef("F", 4, 38, -1)
HIGH_TREBLE, PERCUSSION = Clef("G", 2, 83, 1), Clef("percussion", 2, 71)

# General MIDI programs.
KEYBOARDS = {*range(24), 46}
GUITARS, BASSES, BOWED, VIOLA = range(24, 32), {*range(32, 40), 43}, range(40, 44), 41

MIDDLE_C = 60
STAFF_REACH = 10  # semitones from the middle line to the first ledger line, roughly
CLEF_CHANGE_COST = 4.0


def needs_two_staves(part: Part) -> bool:
    notes = part.notes
    if part.drums or not len(notes) or re.search(r"(?i)\b(left|right) hand", part.name):
        return False
    if part.program in GUITARS or part.program in BASSES or part.program in BOWED:
        return False
    low, high = np.percentile(notes.pitch, [4, 96])
    overlaps = (notes.onset[1:] < notes.end[:-1]).sum() > len(notes) / 5
    if not overlaps and part.program not in KEYBOARDS:
        return False  # one line changes clef instead
    wide_enough = high - low >= (19 if overlaps else 28)
    reaches_down = low < 55 or (overlaps and high - low >= 24 and low < 62)
    reaches_up = high > 64 or (overlaps and high - low >= 27 and high > 56)
    return bool(wide_enough and reaches_down and reaches_up)


def left_hand(onset: Ints, end: Ints, pitch: Ints, bars: list[Bar]) -> NDArray[np.bool_]:
    """Which notes go on the lower staff. Each bar is divided at the pitch that reads best."""
    lower = pitch < MIDDLE_C
    order = np.argsort(onset, kind="stable")
    cuts = np.searchsorted(onset[order], [bar.start for bar in bars[1:]])
    for rows in np.split(order, cuts):
        if 0 < len(rows) <= 300:
            lower[rows] = pitch[rows] < _division(onset[rows], end[rows], pitch[rows])
    return lower


def _division(onset: Ints, end: Ints, pitch: Ints) -> int:
    interval = pitch[None, :] - pitch[:, None]  # [lower note, higher note]
    overlap = (onset[:, None] < end) & (onset < end[:, None])
    chord = (onset[:, None] == onset) & (end[:, None] == end)
    succession = (onset[:, None] == end) | (end[:, None] == onset)
    # What it costs to part each pair: lines and chords stay whole, but voices and stretches part.
    parting = (
        0.8 * (succession & (interval <= 7))
        + 0.3 * (chord & (interval <= 7))
        - 1.0 * (overlap & ~chord)
        - 1.5 * (overlap & (interval > 12))
        - 4.0 * (chord & (interval > 14))
    )
    low, high = np.nonzero(interval > 0)
    steps = np.bincount(pitch[low] + 1, parting[low, high], 129)
    steps -= np.bincount(pitch[high] + 1, parting[low, high], 129)
    choices = np.arange(45, 80)
    below = pitch < choices[:, None]
    ledger = np.where(below, 0.06 * np.maximum(pitch - 62, 0), 0.25 * np.maximum(58 - pitch, 0))
    cost = np.cumsum(steps)[choices] + ledger.sum(axis=1) + 0.01 * abs(choices - MIDDLE_C)
    return int(choices[cost.argmin()])


def clef_choices(part: Part) -> list[Clef]:
    """The usual clef of a part on one staff, then any that it may change to."""
    if part.drums:
        return [PERCUSSION]
    middle = np.median(part.notes.pitch) if len(part.notes) else TREBLE.middle
    if part.program == VIOLA or re.search(r"(?i)\bviola\b", part.name):
        return [ALTO, TREBLE]
    if middle < (46 if part.program in BASSES else 38):
        return [LOW_BASS]
    if 48 <= middle < 66 and (
        part.program in GUITARS or re.search(r"(?i)^tenor|guitar", part.name)
    ):
        return [TENOR_TREBLE]
    if middle > 86:
        return [HIGH_TREBLE]
    return [TREBLE, BASS] if middle >= MIDDLE_C else [BASS, TREBLE]


def clefs(choices: list[Clef], pitches_by_bar: list[list[int]]) -> list[Clef]:
    """The clef of each bar: the fewest ledger lines, without changing for a note or two."""
    totals = [0.0 if clef == choices[0] else 1.0 for clef in choices]
    came_from = []
    for pitches in pitches_by_bar:
        best = totals.index(min(totals))
        switched = totals[best] + CLEF_CHANGE_COST
        came_from.append(
            [index if total <= switched else best for index, total in enumerate(totals)]
        )
        totals = [
            min(total, switched) + _ledger(clef, pitches) + 0.6 * (clef != choices[0])
            for clef, total in zip(choices, totals, strict=True)
        ]
    index, chosen = totals.index(min(totals)), []
    for sources in reversed(came_from):
        chosen.append(choices[index])
        index = sources[index]
    return chosen[::-1]


def _ledger(clef: Clef, pitches: list[int]) -> float:
    beyond = [max(abs(pitch - clef.middle) - STAFF_REACH - 2, 0) for pitch in pitches]
    return sum(beyond) / max(len(beyond), 1)
