"""Dynamics: a level for each bar and a deviation for each note, taken off and put back on."""

from dataclasses import dataclass

import numpy as np

from lattice.fragments.frame import Frame
from lattice.fragments.kinds import LEAD, Dynamics, Touches
from lattice.fragments.table import Bools, carry, locate, ranks
from lattice.fragments.timing import Warp
from music import Notes
from music.time import Floats, Ints

USUAL_LEVEL = 80  # at which parts have their usual balance
FAINTEST = 20  # borrowed dynamics never make a note fainter than this


def find_dynamics(parts: dict[int, Notes], frame: Frame) -> Dynamics:
    part = np.repeat(list(parts), [len(notes) for notes in parts.values()])
    onset, rank, velocity = np.hstack(
        [(notes.onset, ranks(notes.onset), notes.velocity) for notes in parts.values()]
    )
    bar, bars = frame.bar_at(onset), len(frame.bars)
    count = np.bincount(bar, minlength=bars)
    mean = np.bincount(bar, velocity, bars) / count.clip(1)
    levels = np.rint(mean[carry(count > 0)]).astype(np.int64)
    touches = Touches(part, onset, rank, velocity - levels[bar])
    return Dynamics(frame, tuple(levels.tolist()), touches[np.argsort(onset, kind="stable")])


@dataclass(frozen=True)
class Loudness:
    """A song's dynamics in a result's time."""

    warp: Warp
    levels: Ints  # for each of the result's bars
    mean: float  # the donor's mean level
    touches: Touches
    accents: Floats  # each touch's deviation from what is usual for its part

    @staticmethod
    def of(dynamics: Dynamics, warp: Warp) -> "Loudness":
        own, levels = dynamics.touches, np.array(dynamics.levels)
        part = own.part - LEAD
        usual = np.bincount(part, own.deviation) / np.bincount(part).clip(1)
        row, onset, _ = warp.place(own.onset, own.onset + 1)
        touches, accents = own[row].replace(onset=onset), (own.deviation - usual[part])[row]
        return Loudness(warp, levels[warp.matched.clip(0)], levels.mean(), touches, accents)

    def of_part(self, notes: Notes, part: int, at_home: Bools) -> Ints:
        """Velocities for the `LEAD`, or for the backing's instrument with this index.

        In a bar that is `at_home`, each note takes back its own. Elsewhere a part keeps its place
        in the balance, at the bar's level, with the accents that the donor has at that moment.
        """
        bar = self.warp.target.bar_at(notes.onset)
        velocity = notes.velocity * self.levels[bar] / USUAL_LEVEL
        velocity += self._accents(notes.onset, (self.touches.part == LEAD) == (part == LEAD))
        result = np.rint(velocity).astype(np.int64).clip(FAINTEST, 127)
        own = self.touches[self.touches.part == part]
        if at_home.any() and len(own):
            row = (np.searchsorted(own.onset, notes.onset) + ranks(notes.onset)).clip(
                0, len(own) - 1
            )
            # A note that the song did not have borrows from the last one that it did.
            row = np.where(
                own.onset[row] == notes.onset, row, locate(own.onset, notes.onset).clip(0)
            )
            result = np.where(at_home[bar], self.levels[bar] + own.deviation[row], result)
            result = np.where(own.onset[row] == notes.onset, result.clip(0), result.clip(FAINTEST))
        return result.clip(max=127)

    def of_drums(self, notes: Notes, at_home: Bools) -> Ints:
        """Drums keep their own accents, and rise and fall with the level."""
        bar = self.warp.target.bar_at(notes.onset)
        scaled = np.rint(notes.velocity * self.levels[bar] / max(self.mean, 1)).astype(np.int64)
        return np.where(at_home[bar], notes.velocity, scaled.clip(1, 127))

    def _accents(self, times: Ints, rows: Bools) -> Floats:
        """The mean accent of the touches at each time, or 0 where there are none."""
        onset, total = self.touches.onset[rows], np.append(0, self.accents[rows].cumsum())
        first, stop = np.searchsorted(onset, times), np.searchsorted(onset, times, side="right")
        return np.asarray((total[stop] - total[first]) / (stop - first).clip(1))
