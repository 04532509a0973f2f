"""Group beats into bars, by Viterbi over the metre and the count within the bar.

A second network, which goes beat by beat, gives most of the evidence.
"""

from dataclasses import dataclass, replace

import numpy as np

from music.analysis.timing.attacks import Attacks
from music.analysis.timing.beats import stretch
from music.analysis.timing.hearing import COUNTS, HEADS, STEPS, Heard, heads
from music.analysis.timing.stress import describe_beats
from music.time import Floats, Ints

ODD_BAR, NEW_METRE = 9.0, 20.0  # what each costs, against the log-probabilities of single beats
BY_ATTACK = 0.45  # the share of the evidence that comes from the network that heard the attacks


@dataclass(frozen=True)
class Pulse:
    """Beats: when each falls, its count from 0 in its bar, and how far it sounds like a first."""

    times: Floats
    counts: Ints
    stress: Floats
    compound: bool

    @property
    def length(self) -> int:
        """The usual number of beats in a bar."""
        starts = np.flatnonzero(self.counts == 0)
        lengths = np.diff(starts) if len(starts) > 1 else [max(self.counts.max() + 1, 2)]
        return int(np.bincount(lengths, lengths).argmax())

    def at(self, places: Floats | Ints) -> Floats:
        """The times of places that are counted in beats, and may lie beyond either end."""
        return stretch(places, np.arange(len(self.times)), self.times)

    def grouped(self, size: int) -> "Pulse":
        """With every `size` beats as one. It is still to be `recounted`."""
        counts = (self.recounted(size) if self.length % size else self).counts % size
        rows = np.union1d(np.flatnonzero(counts == 0), -counts[0])
        rows = np.append(rows, rows[-1] + size)
        stress = np.where(
            (rows >= 0) & (rows < len(counts)), self.stress.take(rows, mode="clip"), 0
        )
        return Pulse(self.at(rows), np.zeros_like(rows), stress, compound=size == 3)

    def divided(self, size: int) -> "Pulse":
        """With each beat as `size`. It is still to be `recounted`."""
        places = np.arange(size * len(self.times)) / size
        stress = np.where(places % 1, 0, 0.1 + self.stress.repeat(size))
        return Pulse(self.at(places), self.counts.repeat(size), stress, compound=False)

    def recounted(self, length: int) -> "Pulse":
        """In bars of `length` beats, which start on the most stressed."""
        evidence = np.zeros((len(self.times), length))
        evidence[:, 0] = np.log(self.stress + 0.05)
        evidence[0, 0] += 0.1  # all else being equal, music starts with a bar
        return replace(self, counts=_count(evidence, [(length, beat) for beat in range(length)]))


def find_pulse(attacks: Attacks, places: Floats, times: Floats, heard: Heard) -> Pulse:
    """`times` are the beats', and `places` say where among them each attack falls."""
    counted, compound = heads("bars", describe_beats(attacks, places, times), HEADS[2:])
    beat, weight = np.minimum(places.astype(int), len(times) - 1), np.where(places % 1, 0.5, 1)
    total = np.bincount(beat, weight, len(times))[:, None]
    sums = [np.bincount(beat, weight * column, len(times)) for column in heard.counted.T]
    by_attack = np.column_stack(sums) / np.maximum(total, 1)
    chance = np.exp((1 - BY_ATTACK) * counted + BY_ATTACK * by_attack)
    chance /= chance.sum(axis=1, keepdims=True)
    in_threes = bool(np.exp(compound[beat, 1]).mean() > 0.5) or _mostly_thirds(places)

    # A piece is in two or in four throughout, and the evidence for either speaks for both.
    two, three, four = np.split(chance + 0.01, [2, 5], axis=1)
    if np.log(four.sum(axis=1) / two.sum(axis=1))[beat].mean() > 0:
        states, odds = [*COUNTS[5:], *COUNTS[2:5]], [four + np.tile(two, 2) / 2, three]
    else:
        states, odds = list(COUNTS[:5]), [two + four[:, :2] + four[:, 2:], three]
    stress = chance @ [(count == 0) + 0.3 * (count == 2 and of == 4) for of, count in COUNTS]
    return Pulse(times, _count(np.log(np.hstack(odds)), states), stress, in_threes)


def _mostly_thirds(places: Floats) -> bool:
    """A page of triplets reads better in compound time, however its composer wrote it."""
    steps = np.bincount(np.rint(places * STEPS).astype(int) % STEPS, minlength=STEPS)
    return bool(steps[[2, 4, 8, 10]].sum() > max(2 * steps[[3, 6, 9]].sum(), steps[0] / 4))


def as_asked(pulse: Pulse, pace: str, metre: str | None, shift: int) -> Pulse:
    """Half of 3/4 is 6/8, and twice 6/8 is 3/4, so asking for either metre changes the beat too.

    A pace that is asked for with it then halves or doubles that new beat.
    """
    length, waltz = pulse.length, pulse.length == 3 and not pulse.compound
    if not metre and waltz and pace == "half":
        metre, pace = "6/8", "same"
    elif not metre and pulse.compound and pace == "double":
        metre, pace = "3/4", "same"
    if waltz and metre in ("6/8", "12/8"):
        pulse = pulse.grouped(3).recounted(2)
    elif pulse.compound and metre == "3/4":
        pulse = pulse.divided(3).recounted(3)
    if pace != "same":
        pulse = pulse.grouped(2) if pace == "half" else pulse.divided(2)
    if metre:
        numerator, denominator = map(int, metre.split("/"))
        length = numerator // 3 if denominator == 8 else numerator
        pulse = replace(pulse, compound=denominator == 8)
    if metre or pace != "same":
        pulse = pulse.recounted(length)
    before = (pulse.counts[0] + np.arange(-(shift % length), 0)) % length
    return replace(pulse, counts=np.append(before, pulse.counts)[: len(pulse.times)])


def _count(evidence: Floats, states: list[tuple[int, int]]) -> Ints:
    """The likeliest count of each beat. A state is a bar's length and a count within it."""

    def cost(before: tuple[int, int], after: tuple[int, int]) -> float:
        length, beat = before
        if after == (length, (beat + 1) % length):
            return 0
        if after == (length, 0) or (after == before and beat == length - 1):
            return ODD_BAR  # cut short, or held on
        return NEW_METRE if after[1] == 0 and beat == length - 1 else np.inf

    costs = np.array([[cost(before, after) for after in states] for before in states])
    best = evidence.copy()
    for beat in range(1, len(best)):
        best[beat] += (best[beat - 1][:, None] - costs).max(axis=0)
    path = [int(best[-1].argmax())]
    for row in best[-2::-1]:
        path.append(int((row - costs[:, path[-1]]).argmax()))
    return np.array(states)[path[::-1], 1]
