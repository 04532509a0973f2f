"""Lay one frame's time over another's, beat to beat within each pair of bars."""

from dataclasses import dataclass
from functools import cached_property
from math import gcd

import numpy as np

from lattice.fragments.frame import Frame
from lattice.fragments.table import Bools, expand, locate, run_starts
from music import QUARTER, Bar
from music.time import Floats, Ints

NO_BAR = -1


@dataclass(frozen=True)
class Warp:
    """A map from a donor's ticks to a target's that keeps every downbeat.

    A pair of bars is split into as many equal groups as their beats allow. The start of a group is
    stretched twice as much as its end, both by powers of two, so notes stay on the grid. Beats
    1, 2, 3 of 3/4 land on 1, 3, 4 of 4/4; beats 1, 2, 3, 4 of 4/4 land on 1, 2, 3, 3½ of 3/4.
    """

    donor: Frame
    target: Frame
    matched: Ints
    knots: Floats  # [target bar, (donor group, target group, ratio, donor lead-in, target lead-in)]

    @classmethod
    def between(cls, donor: Frame, target: Frame, matched: Ints, cut: bool = True) -> "Warp":
        """With `cut`, an odd short bar of the target cuts its donor bar off, not squeezing it."""
        knots = []
        lengths = np.diff(target.edges)
        odd = (lengths < np.append(0, lengths[:-1])) & (lengths != np.append(lengths[1:], 0))
        for bar, index, short in zip(target.bars, matched.tolist(), odd & cut, strict=True):
            length, beat, lead_in = _extent(donor, donor.bars[index])
            room, room_beat, room_lead_in = _extent(target, bar)
            if short and room < min(length, target.metre.bar):
                room, room_beat = target.metre.bar, target.metre.beat
            whole = length % beat == 0 and room % room_beat == 0
            groups = gcd(length // beat, room // room_beat) if whole else 1
            knots.append((length / groups, room / groups, room / length, lead_in, room_lead_in))
        table = np.array(knots)
        table[:, 2] = 2 ** np.floor(np.log2(table[:, 2]))
        return cls(donor, target, matched, table)

    @cached_property
    def origins(self) -> Ints:
        """Where each of the target's bars comes from: see `Frame.origins`."""
        return np.append(self.donor.origins, 0)[self.matched]

    def meets(self, other: "Warp | None") -> Bools:
        """The target's bars in which both donors are the same bar of the same song."""
        return np.asarray((self.origins != 0) & (self.origins == (other.origins if other else 0)))

    def __call__(self, bar: Ints, offset: Ints) -> Ints:
        """The target's ticks for offsets into the donor bars matched to the target's `bar`."""
        group, room, ratio, lead_in, room_lead_in = self.knots[bar].T
        whole, within = np.divmod(offset + lead_in, group)
        warped = whole * room + ratio * (within + np.minimum(within, room / ratio - group))
        times = self.target.edges[bar] + np.rint(warped - room_lead_in).astype(np.int64)
        return np.asarray(times.clip(self.target.edges[bar], self.target.edges[bar + 1]))

    def place(self, onset: Ints, end: Ints) -> tuple[Ints, Ints, Ints]:
        """Lay out events sorted by onset: which row each copy is, its onset and its end."""
        present = self.matched != NO_BAR
        start, stop = self.donor.edges[self.matched], self.donor.edges[self.matched + 1]
        first = np.searchsorted(onset, start)
        bar, row = expand(first, np.where(present, np.searchsorted(onset, stop), first))

        # A note rings on over a bar line only while the donor's bars follow one another.
        run = run_starts(self.matched - np.arange(len(self.matched)))
        last_of_run = np.append(np.flatnonzero(run)[1:], len(run))[run.cumsum() - 1] - 1
        crossed = locate(self.donor.edges, end[row] - 1) - self.matched[bar]
        end_bar = np.minimum(bar + crossed, last_of_run[bar])
        onsets = self(bar, onset[row] - start[bar])
        ends = self(end_bar, np.minimum(end[row], stop[end_bar]) - start[end_bar])
        fits = onsets < self.target.edges[bar + 1]
        return row[fits], onsets[fits], np.maximum(ends, onsets + 1)[fits]


def _extent(frame: Frame, bar: Bar) -> tuple[int, int, int]:
    """A bar's length and beat. A short pickup bar is the end of a full one, after a lead-in."""
    length = bar.end - bar.start
    if bar.number == 0 and length < frame.metre.bar:
        return frame.metre.bar, frame.metre.beat, frame.metre.bar - length
    return length, bar.metre.beat, 0


def pickup_of(frame: Frame, first_onset: int) -> int:
    """How much of a pickup bar is music, in whole sixteenths."""
    if not frame.pickup:
        return 0
    end = frame.bars[0].end
    return (
        end - first_onset + first_onset % (QUARTER // 4)
        if first_onset < end
        else min(frame.pickup, end)
    )
