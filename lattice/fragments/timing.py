"""Lay one frame's time over another's: bar to bar, then beat to beat within each bar."""

from dataclasses import dataclass, replace
from math import gcd

import numpy as np

from lattice.fragments.frame import Frame
from lattice.fragments.table import expand, locate, run_starts
from music import QUARTER, Bar, Metre, Tempo
from music.time import Floats, Ints

NO_BAR = -1


def match_bars(donor: Frame, target: Frame, entry: int = 0, patience: float = 0.5) -> Ints:
    """The donor bar for each target bar: looped, with pickup to pickup and last bar to last bar.

    The donor's notes start at the tick `entry`. Its introduction is passed over if that would take
    up the share `patience` of the target, unless the two are equally long.
    """
    body = np.arange(donor.first_full_bar, len(donor.bars))
    count = len(target.bars) - target.first_full_bar
    introduction = int(np.searchsorted(donor.edges[body + 1], entry, side="right"))
    if introduction >= patience * count and len(body) != count:
        body = body[introduction:]
    pickup = [0 if donor.first_full_bar else NO_BAR] * target.first_full_bar
    return np.array([*pickup, *np.resize(body, count - 1), body[-1]])


def _shape(frame: Frame) -> list[tuple[int, int, int]]:
    return [(bar.number, bar.end, bar.metre.beat) for bar in frame.bars]


def in_metre_of(base: Frame, donor: Frame, matched: Ints, need: Ints) -> Frame:
    """`base` with the metre and tempo of `donor`, whose bars are `matched` to its own.

    A donor bar shorter than the `need` of its partner gives way to the donor's usual metre.
    """
    if _shape(base) == _shape(donor):
        return replace(base, tempos=donor.tempos)
    bars: list[Bar] = []
    start = 0
    for own, index, needed in zip(base.bars, matched.tolist(), need.tolist(), strict=True):
        metre, length = donor.metre, donor.metre.bar
        other = donor.bars[index]
        if own.number and other.number and other.end - other.start >= min(needed, length):
            metre, length = other.metre, other.end - other.start
        last = bars[-1] if bars else None
        goes_on = last and str(last.metre) == str(metre) and last.end - last.start == metre.bar
        metre = last.metre if last and goes_on else Metre(start, metre.numerator, metre.denominator)
        bars.append(Bar(own.number, start, start + length, metre))
        start += length
    return replace(base, bars=tuple(bars), tempos=(Tempo(0, _usual_tempo(donor)),))


def _usual_tempo(frame: Frame) -> float:
    held = np.diff([*(tempo.start for tempo in frame.tempos), frame.end])
    return frame.tempos[int(held.argmax())].qpm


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


def lay_over(donor: Frame, target: Frame, entry: int = 0) -> Warp:
    return Warp.between(donor, target, match_bars(donor, target, entry))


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
