"""Rhythm, chosen a bar at a time in the way that pitches are.

The nominees are bars that it has heard, those with one note split or two joined, and stock
patterns. A Fuzzy ART of bars says how much each would teach, and the Wundt curve picks.
"""

from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate, pairwise
from random import Random

import numpy as np

from composer.art.creative import wundt
from composer.art.fuzzy import FuzzyART
from composer.art.measures import Measure, Rhythm
from composer.art.settings import Settings
from music import Bar
from music.time import Floats

Cells = dict[str, float]  # durations in beats, and how common each group is

ONE_BEAT: Cells = {"1": 6, "1/2 1/2": 4, "3/4 1/4": 0.6, "1/2 1/4 1/4": 0.3}
TWO_BEATS: Cells = {
    "2": 2,
    "1 1": 5,
    "3/2 1/2": 3,
    "1 1/2 1/2": 4,
    "1/2 1/2 1": 4,
    "1/2 1/2 1/2 1/2": 3,
    "1/2 1 1/2": 1,
    "3/4 1/4 1": 0.5,
    "3/4 1/4 1/2 1/2": 0.4,
    "1/2 1/4 1/4 1/2 1/2": 0.3,
}
COMPOUND_BEAT: Cells = {"1": 2, "2/3 1/3": 5, "1/3 1/3 1/3": 4, "1/2 1/6 1/3": 0.6}

PLACES = 16  # in a bar, as the memory sees it
STOCK, RECALLED = 3, 8  # how many stock bars are nominated, and how far back heard ones may lie
USUAL_PACE = 1.3  # notes a beat


class Rhythms:
    def __init__(self, settings: Settings, luck: Random) -> None:
        self.settings, self.luck = settings, luck
        self.memory = FuzzyART(PLACES, 0.7, 0.5, complement=True, capacity=settings.capacity)
        self.pace = USUAL_PACE
        self._heard: list[tuple[int, Rhythm]] = []

    def hear(self, measure: Measure) -> None:
        """Other people's bars set the pace as well."""
        if measure.rhythm and len(measure.rhythm) > 1:
            beats = sum(measure.rhythm[-1]) / measure.bar.metre.beat
            self.pace += 0.3 * (min(len(measure.rhythm) / beats, 3) - self.pace)
        self._learn(measure)

    def quicken(self, factor: float) -> None:
        """Ask for busier or calmer bars than those that it has heard, which then go unnominated."""
        if factor != 1:
            self.pace, self._heard = min(self.pace * factor, 3), []

    def fill(self, measures: Sequence[Measure]) -> None:
        for measure in measures:
            if measure.rhythm is None:
                measure.rhythm = self._choose(measure)
            self._learn(measure)

    def stock(self, bar: Bar, pace: float, until: int | None = None) -> Rhythm:
        """A bar of common patterns, of about `pace` notes a beat."""
        beat, end = bar.metre.beat, bar.end - bar.start if until is None else until
        compound = 3 * pulse(bar) == beat
        durations: list[int] = []
        while (left := end - sum(durations)) >= beat:
            beats = 2 if left >= 2 * beat and not compound else 1
            cells = COMPOUND_BEAT if compound else TWO_BEATS if beats == 2 else ONE_BEAT
            wanted = pace * beats
            odds = [w * np.exp(-((len(c.split()) - wanted) ** 2) / 2) for c, w in cells.items()]
            (cell,) = self.luck.choices(list(cells), odds)
            durations += [int(Fraction(part) * beat) for part in cell.split()]
        return _laid(durations + [left] * (left > 0))

    def _choose(self, measure: Measure) -> Rhythm:
        bar, source = measure.bar, measure.source
        if not self.settings.rhythm:
            return even(bar)
        if source and source.rhythm:
            return self._completed(measure, source.rhythm) if source.unfinished else source.rhythm
        if measure.ending:
            return self._cadence(measure)
        nominees = [self.stock(bar, self.pace) for _ in range(STOCK)]
        if heard := [rhythm for length, rhythm in self._heard if length == measure.length]:
            known = self.luck.choice(heard)
            nominees += [split(known, bar, self.luck), joined(known, bar, self.luck)]
        nominees = [each for each in nominees if len(each) > 1] or nominees
        changes = self.memory.probe([_places(each, measure) for each in nominees]).change
        peak = 0.025 + 0.1 * self.settings.adventure
        return nominees[int(np.argmax([round(wundt(change, peak), 9) for change in changes]))]

    def _completed(self, measure: Measure, rhythm: Rhythm) -> Rhythm:
        """A seed may stop in the middle of a bar, which is then carried on to the bar line."""
        end = sum(rhythm[-1])
        rest = [note for note in self.stock(measure.bar, self.pace) if note[0] >= end]
        offsets = [offset for offset, _ in rhythm[-1:] + tuple(rest)]
        return rhythm[:-1] + tuple((a, b - a) for a, b in pairwise([*offsets, measure.length]))

    def _cadence(self, measure: Measure) -> Rhythm:
        """A long note on a strong beat, and then a breath."""
        beat, beats = measure.bar.metre.beat, measure.length // measure.bar.metre.beat
        late = measure.opens or self.luck.random() < (0.4 if measure.ending == "closed" else 0.7)
        start = beat * (beats // 2) * (late and (beats != 3 or measure.opens or self.pace > 1.5))
        breath = beat if measure.length - start >= 3 * beat else pulse(measure.bar)
        breath *= measure.length - start >= 2 * beat
        lead_in = self.stock(measure.bar, max(self.pace, 1.2), start)
        return (*lead_in, (start, measure.length - start - breath))

    def _learn(self, measure: Measure) -> None:
        if measure.rhythm and self.settings.rhythm:
            self.memory.learn(_places(measure.rhythm, measure))
            if not (measure.ending or measure.unfinished):
                self._heard = [*self._heard, (measure.length, measure.rhythm)][-RECALLED:]


def even(bar: Bar) -> Rhythm:
    starts = range(0, bar.end - bar.start, bar.metre.beat)
    return tuple((a, b - a) for a, b in pairwise([*starts, bar.end - bar.start]))


def split(rhythm: Rhythm, bar: Bar, luck: Random) -> Rhythm:
    """One of the longer notes becomes two, within the bar, and neither under half a beat."""
    beat = bar.metre.beat
    inside = [min(length, bar.end - bar.start - offset) for offset, length in rhythm]
    long = [at for at, (offset, _) in enumerate(rhythm) if inside[at] >= beat and not offset % beat]
    if not long:
        return rhythm
    offset, length = rhythm[at := luck.choice(long)]
    first = beat * max(inside[at] // beat // 2, 1) if inside[at] > beat else beat - pulse(bar)
    return (*rhythm[:at], (offset, first), (offset + first, length - first), *rhythm[at + 1 :])


def joined(rhythm: Rhythm, bar: Bar, luck: Random) -> Rhythm:
    """One of the weakest notes goes, and the note before it is held."""
    beat = bar.metre.beat
    strength = [(offset % beat == 0) + (offset % (2 * beat) == 0) for offset, _ in rhythm[1:]]
    if not strength:
        return rhythm
    at = luck.choice([at for at, each in enumerate(strength) if each == min(strength)])
    held = (rhythm[at][0], sum(rhythm[at + 1]) - rhythm[at][0])
    return (*rhythm[:at], held, *rhythm[at + 2 :])


def pulse(bar: Bar) -> int:
    """The beat's usual division: a half, or a third in compound time."""
    metre = bar.metre
    return metre.beat // (2 if metre.beat * metre.numerator == metre.bar else 3)


def _laid(durations: list[int]) -> Rhythm:
    return tuple(zip(accumulate(durations, initial=0), durations, strict=False))


def _places(rhythm: Rhythm, measure: Measure) -> Floats:
    places = np.zeros(PLACES)
    places[[offset * PLACES // measure.length for offset, _ in rhythm]] = 1
    return places
