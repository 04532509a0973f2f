"""Which of a donor's bars goes with each bar of a plan, phrase by phrase."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, cycle, islice, pairwise

import numpy as np

from lattice.fragments.frame import Frame
from lattice.fragments.table import Bools
from music.analysis.form import Section
from music.time import Ints

Phrase = list[int]  # indices into a frame's bars

LONGEST_LOOP = 8  # bars; a donor this short that fits a whole number of times just goes round
CADENCE = 2  # the bars at a phrase's end that are kept when it is cut or stretched


def sounding_bars(frame: Frame, onset: Ints, end: Ints) -> Bools:
    """The bars in which any of some notes sounds."""
    edges = len(frame.edges)
    steps = np.bincount(frame.bar_at(onset), minlength=edges)
    steps -= np.bincount(frame.bar_at(end - 1) + 1, minlength=edges)
    return np.asarray(steps.cumsum()[:-1] > 0)


def match_phrases(donor: Frame, busy: Bools, plan: Sequence[Section], ending: bool) -> list[int]:
    """The donor's phrases in turn, each cut or stretched to the phrase that it accompanies.

    Where a section comes again, so do its bars. Phrases that are seldom `busy` are passed over.
    With `ending`, a donor that closes gives the plan its last bars.
    """
    count, body = sum(section.bars for section in plan), np.arange(len(donor.bars))
    body = body[donor.first_full_bar :]
    if len(body) == count and busy[body].mean() >= 0.5:
        return list(body)
    phrases = [phrase for _, own in _busy_sections(donor, busy) for phrase in own]
    loop = [bar for phrase in phrases for bar in phrase]
    if len(loop) <= LONGEST_LOOP and count % len(loop) == 0:
        return loop * (count // len(loop))
    walk = _Walk(phrases)
    return _deal(plan, {section.label: walk for section in plan}, donor, ending)


def match_labels(donor: Frame, busy: Bools, plan: Sequence[Section], ending: bool) -> list[int]:
    """As `match_phrases`, but each of the plan's letters gets music of its own, while it lasts."""
    if tuple(plan) == donor.sections:
        return list(range(donor.first_full_bar, len(donor.bars)))
    labels = list(dict.fromkeys(section.label for section in plan))
    distinct: dict[str, list[Phrase]] = {}
    for label, phrases in _busy_sections(donor, busy):
        distinct.setdefault(label, phrases)
    pools = list(distinct.values())
    if len(pools) < len(labels):
        pools = [[phrase] for pool in pools for phrase in pool]
    # What is left over goes round again, as more for each letter.
    walks = {
        label: _Walk([phrase for pool in pools[at % len(pools) :: len(labels)] for phrase in pool])
        for at, label in enumerate(labels)
    }
    return _deal(plan, walks, donor, ending)


def resized(sections: Sequence[Section], count: int) -> tuple[Section, ...]:
    """Sections going round until they fill `count` bars. The last may be cut."""
    result = []
    for section in cycle(sections):
        ends = [min(end, count) for end in accumulate(section.phrases, initial=0)]
        result.append(Section(section.label, tuple(b - a for a, b in pairwise(ends) if b > a)))
        if (count := count - section.bars) <= 0:
            break
    return tuple(result)


def _busy_sections(donor: Frame, busy: Bools) -> list[tuple[str, list[Phrase]]]:
    bars = iter(range(donor.first_full_bar, len(donor.bars)))
    sections = [(s.label, [list(islice(bars, n)) for n in s.phrases]) for s in donor.sections]
    flags = busy.tolist()
    kept = [
        (label, [phrase for phrase in own if 2 * sum(flags[bar] for bar in phrase) >= len(phrase)])
        for label, own in sections
    ]
    # Of a donor that is idle in every phrase, any bars with notes will have to do.
    return [each for each in kept if each[1]] or [("A", [np.flatnonzero(busy).tolist() or [0]])]


class _Walk:
    """Hands out phrases in turn, round and round."""

    def __init__(self, phrases: Sequence[Phrase]) -> None:
        self._phrases: Iterator[Phrase] = cycle(phrases)
        self._next = next(self._phrases)

    def take(self, length: int) -> Phrase:
        """As many phrases as come nearest to `length` bars, made to fit from the middle."""
        bars: Phrase = []
        while not bars or abs(len(bars) + len(self._next) - length) < abs(len(bars) - length):
            bars, self._next = bars + self._next, next(self._phrases)
        tail = min(CADENCE, length // 2, len(bars))
        head = list(islice(cycle(bars[: len(bars) - tail] or bars), length - tail))
        return head + bars[len(bars) - tail :]


def _deal(
    plan: Sequence[Section], walks: dict[str, _Walk], donor: Frame, ending: bool
) -> list[int]:
    dealt: dict[tuple[str, int, int], Phrase] = {}
    bars = []
    for section in plan:
        for place, length in enumerate(section.phrases):
            if (key := (section.label, place, length)) not in dealt:
                dealt[key] = walks[section.label].take(length)
            bars += dealt[key]
    if ending and donor.closes:
        tail = min(CADENCE, max(len(bars) // 2, 1), donor.full_bars)
        bars[-tail:] = range(len(donor.bars) - tail, len(donor.bars))
    return bars
