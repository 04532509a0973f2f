"""The plan of a recomposition: its bars and sections, and how each donor is laid over them."""

from dataclasses import dataclass, replace
from itertools import cycle, islice

import numpy as np

from lattice.fragments.concessions import Concession
from lattice.fragments.frame import Frame
from lattice.fragments.kinds import Form
from lattice.fragments.matching import match_labels, match_phrases, resized, sounding_bars
from lattice.fragments.table import Bools
from lattice.fragments.timing import NO_BAR, Warp
from music import Bar, Metre, Tempo
from music.time import Ints

MOST_BARS = 4096

Signature = tuple[int, int]


@dataclass(frozen=True)
class Plan:
    base: Frame  # of the fragment that gives the key and the length
    order: Ints  # the base's bar for each bar of the result
    frame: Frame  # of the result
    lettered: bool  # whether a form was chosen
    ending: bool

    @staticmethod
    def of(base: Frame, busy: Bools, form: Form | None, bars: int | None, ending: bool) -> "Plan":
        """The base's own bars, set to a form and to a length if they are given."""
        if bars is not None and not 1 <= bars <= MOST_BARS:
            raise ValueError(f"a recomposition has 1 to {MOST_BARS:,} bars, not {bars}")
        if form and form.frame.origins == base.origins:
            form = None
        own = form.sections if form else base.sections
        sections = resized(own, bars) if bars else own
        if form:
            body = match_labels(base, busy, sections, ending)
        else:
            count = bars or base.full_bars
            body = list(islice(cycle(range(base.first_full_bar, len(base.bars))), count))
        order = np.array([0] * base.first_full_bar + body)
        closes = ending and base.closes and body[-1] == len(base.bars) - 1
        frame = replace(base, closes=closes, sections=sections)
        if not np.array_equal(order, np.arange(len(base.bars))):
            frame = _reordered(frame, order)
        return Plan(base, order, frame, form is not None, ending)

    @property
    def reordered(self) -> bool:
        return self.frame.origins != self.base.origins

    def match(self, donor: Frame, onset: Ints, end: Ints) -> Ints:
        """The donor's bar for each of the result's, given when the donor's notes sound."""
        if donor.origins == self.frame.origins:
            return np.arange(len(self.order))
        if donor.origins == self.base.origins:
            return self.order
        match = match_labels if self.lettered else match_phrases
        body = match(donor, sounding_bars(donor, onset, end), self.frame.sections, self.ending)
        pickup = [0 if donor.first_full_bar else NO_BAR] * self.frame.first_full_bar
        return np.array(pickup + body)

    def over(self, donor: Frame, onset: Ints, end: Ints) -> Warp:
        return Warp.between(donor, self.frame, self.match(donor, onset, end))

    def running(self, donor: Frame, onset: Ints, end: Ints) -> Ints:
        """As `match`, for a backing: a last bar that just stops is kept for the very end."""
        matched, last = self.match(donor, onset, end), len(donor.bars) - 1
        early = (matched == last) & stops(donor, onset)
        early[-1] &= not self.ending
        return np.where(early, _stand_in(donor), matched)

    def in_metre(self, metre: Signature, donor: Frame) -> "Plan":
        """The plan in one metre throughout, at the tempo of `donor`."""
        lengths = [Metre(0, *metre).bar] * len(self.order)
        return self._relaid([metre] * len(lengths), lengths, donor)

    def in_metre_of(self, donor: Frame, matched: Ints, need: Ints) -> "Plan":
        """The plan with the metre and tempo of `donor`, whose bars are `matched` to its own.

        A donor bar shorter than the `need` of its partner gives way to the donor's usual metre.
        """
        if _shape(self.frame) == _shape(donor):
            return replace(self, frame=replace(self.frame, tempos=donor.tempos))
        metres, lengths = [], []
        for own, index, needed in zip(
            self.frame.bars, matched.tolist(), need.tolist(), strict=True
        ):
            metre, length, other = donor.metre, donor.metre.bar, donor.bars[index]
            if own.number and other.number and other.end - other.start >= min(needed, length):
                metre, length = other.metre, other.end - other.start
            metres.append((metre.numerator, metre.denominator))
            lengths.append(length)
        return self._relaid(metres, lengths, donor)

    def _relaid(self, metres: list[Signature], lengths: list[int], donor: Frame) -> "Plan":
        bars = _lay(self.frame.bars[0].number, metres, lengths)
        return replace(self, frame=replace(self.frame, bars=bars, tempos=(Tempo(0, donor.qpm),)))

    def repeats(self) -> list[Concession]:
        """Where a form asks for new music, and there is none left to give it."""
        concessions, heard = [], dict[int, str]()
        for section, last in zip(self.frame.sections, self.frame.section_ends, strict=True):
            first = last - section.bars + 1
            label = heard.setdefault(int(self.order[first]), section.label)
            if self.lettered and label != section.label:
                text = f"Section {section.label} repeats {label}, since there is no other music"
                concessions.append(Concession(self.frame.bars[first].number, text, "form"))
        return concessions


def stops(donor: Frame, onset: Ints) -> bool:
    """Whether a backing's last bar is an ending, with fewer attacks than its pattern has."""
    attacks = np.diff(np.searchsorted(np.unique(onset), donor.edges))
    return bool(attacks[-1] < attacks[_stand_in(donor)] * (0.8 if donor.closes else 0.3))


def _stand_in(donor: Frame) -> int:
    """Two bars before the last, since many patterns take two."""
    return max(len(donor.bars) - 3, donor.first_full_bar)


def _reordered(frame: Frame, order: Ints) -> Frame:
    bars = [frame.bars[index] for index in order.tolist()]
    # A lone pickup bar that goes round is a bar like any other.
    pickup = frame.pickup * frame.first_full_bar
    metres = [(bar.metre.numerator, bar.metre.denominator) for bar in bars]
    return replace(
        frame,
        bars=_lay(0 if pickup else 1, metres, [bar.end - bar.start for bar in bars]),
        pickup=pickup,
        tempos=(Tempo(0, frame.qpm),),
        upbeats=tuple(frame.upbeats[index] for index in order.tolist()),
        origins=tuple(frame.origins[index] for index in order.tolist()),
    )


def _lay(first_number: int, metres: list[Signature], lengths: list[int]) -> tuple[Bar, ...]:
    """Bars end to end. A signature is written where it changes, and after a short bar."""
    bars: list[Bar] = []
    for index, length in enumerate(lengths):
        start = bars[-1].end if bars else 0
        goes_on = bars and metres[index] == metres[index - 1]
        goes_on = goes_on and lengths[index - 1] == bars[-1].metre.bar
        metre = bars[-1].metre if goes_on else Metre(start, *metres[index])
        bars.append(Bar(first_number + index, start, start + length, metre))
    return tuple(bars)


def _shape(frame: Frame) -> list[tuple[int, int, int]]:
    return [(bar.number, bar.end, bar.metre.beat) for bar in frame.bars]
