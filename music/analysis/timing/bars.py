"""Group beats into bars, by Viterbi over the metre and the count within the bar."""

from dataclasses import dataclass, replace

import numpy as np

from music.analysis.timing.beats import stretch
from music.analysis.timing.network import COUNTS, Heard
from music.time import Floats, Ints

ODD_BAR, NEW_METRE = 9.0, 24.0  # what each costs, against the log-probabilities of single beats
FOUR_BEATS = 0.25  # a beat, in favour of 4/4 over 2/4, which sound much alike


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

    def grouped(self, size: int) -> "Pulse":
        """With every `size` beats as one. It is still to be `recounted`."""
        rows = self.counts % size == 0
        rows[[0, -1]] = True
        return Pulse(self.times[rows], self.counts[rows], self.stress[rows], compound=size == 3)

    def divided(self, size: int) -> "Pulse":
        """With each beat as `size`. It is still to be `recounted`."""
        places = np.arange(size * len(self.times)) / size
        times = stretch(places, places[::size], self.times)
        stress = np.where(places % 1, 0, 0.1 + self.stress.repeat(size))
        return Pulse(times, self.counts.repeat(size), stress, compound=False)

    def recounted(self, length: int) -> "Pulse":
        """In bars of `length` beats, which start on the most stressed."""
        evidence = np.zeros((len(self.times), length))
        evidence[:, 0] = np.log(self.stress + 0.05)
        evidence[0, 0] += 0.1  # all else being equal, music starts with a bar
        return replace(self, counts=_count(evidence, [(length, beat) for beat in range(length)]))


def find_pulse(times: Floats, places: Floats, heard: Heard) -> Pulse:
    """`times` are the beats', and `places` say where among them each attack falls."""
    beat = np.minimum(places.astype(int), len(times) - 1)
    weight = np.where(places % 1, 0.5, 1)
    total = np.bincount(beat, weight, len(times))[:, None]
    sums = [np.bincount(beat, weight * column, len(times)) for column in heard.counted.T]
    evidence = np.column_stack(sums) / np.maximum(total, 1)
    chance = np.exp(evidence) * (total > 0)
    compound = bool(np.exp(heard.compound[:, 1]).mean() > 0.5)

    # A piece is in two or in four throughout, and the evidence for either speaks for both.
    two, three, four = np.split(np.exp(evidence) + 0.01, [2, 5], axis=1)
    if np.log(four.sum(axis=1) / two.sum(axis=1)).mean() + FOUR_BEATS * (not compound) > 0:
        states, odds = [*COUNTS[5:], *COUNTS[2:5]], [four + np.tile(two, 2) / 2, three]
    else:
        states, odds = list(COUNTS[:5]), [two + four[:, :2] + four[:, 2:], three]
    counts = _count(np.log(np.hstack(odds)) * (total > 0), states)
    stress = chance @ [(beat == 0) + 0.3 * (beat == 2 and of == 4) for of, beat in COUNTS]
    return Pulse(times, counts, stress, compound)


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
