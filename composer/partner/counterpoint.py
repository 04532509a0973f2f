"""A line that goes with another: a countermelody, or a second voice."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from random import Random
from typing import Literal

import numpy as np

from composer.art import form
from composer.art.components import Component, Limit, Moment, Nomination, Priority, Slot
from composer.art.measures import Measure, Rhythm
from composer.art.rhythm import pulse
from composer.art.settings import Settings
from composer.partner.brief import Brief, Offer
from music import Notes, Part
from music.ranges import playable

SWEET, PERFECT = (3, 4, 8, 9), (0, 7)  # semitones, less any octaves
GRATING = (1, 11)
ABOVE, BELOW = 1, -1
FLUTE, CELLO = 73, 42
LOW_TUNE, HIGH_TUNE = 56, 73  # beyond which there is room on one side only


class Counterpoint(Component):
    name = "counterpoint"
    about = "Keeps to one side of another line, agrees with it, and moves the other way."

    def __init__(self, against: Notes, side: int, settings: Settings) -> None:
        super().__init__(settings)
        self.against, self.side = against, side

    def limits(self, moment: Moment) -> Iterator[Limit]:
        if not (others := self._during(moment.slot)):
            return
        first, before = others[0], self._before(moment)

        def agrees(pitch: int) -> bool:
            return abs(pitch - first) % 12 in SWEET + PERFECT

        def clear(pitch: int) -> bool:
            return all(self.side * (pitch - other) > 0 for other in others)

        def smooth(pitch: int) -> bool:
            return all(abs(pitch - other) % 12 not in GRATING for other in others)

        def independent(pitch: int) -> bool:
            if (
                before is None
                or before[0] == pitch
                or (apart := abs(pitch - first) % 12) not in PERFECT
            ):
                return True
            return apart != abs(before[0] - before[1]) % 12

        if moment.slot.beat:
            yield Limit(Priority.COUNTERPOINT, agrees, "agree with the other line")
        yield Limit(Priority.COUNTERPOINT, independent, "avoid parallel fifths and octaves")
        yield Limit(
            Priority.COUNTERPOINT, lambda p: abs(p - first) % 12 not in GRATING, "not grate"
        )
        yield Limit(Priority.LINE, clear, "keep clear of the other line")
        yield Limit(Priority.STYLE, smooth, "not grate")
        yield Limit(
            Priority.POLISH, lambda p: abs(p - first) % 12 != 0, "not double the other line"
        )

    def nominate(self, moment: Moment) -> Nomination | None:
        others, before = self._during(moment.slot), self._before(moment)
        if not others:
            return None
        sweet = [p for p in moment.allowed if abs(p - others[0]) % 12 in SWEET] or moment.allowed
        contrary = [p for p in sweet if before and (p - before[0]) * (others[0] - before[1]) < 0]
        why = "Moves the other way" if contrary else "Sounds well with the other line"
        return Nomination(moment.nearest(contrary or sweet), why)

    def _during(self, slot: Slot) -> list[int]:
        notes = self.against
        pitches: list[int] = notes.pitch[
            (notes.onset < slot.onset + slot.duration) & (notes.end > slot.onset)
        ].tolist()
        return pitches

    def _before(self, moment: Moment) -> tuple[int, int] | None:
        """Its own last pitch, and the other line's as that ended."""
        others = self._during(moment.last) if moment.last else []
        return (moment.line[-1], others[-1]) if others else None


def countermelodies(brief: Brief, luck: Random) -> Iterator[Offer]:
    """Against the chosen part or, where that is silent, for it and against the lead."""
    own = not len(brief.within(brief.own_line))
    line = brief.lead_line if own else brief.own_line
    if not len(against := brief.within(line)):
        raise ValueError("there is no tune in these bars to write against")
    tune, middle = brief.measures(line, brief.bars), int(np.median(against.pitch))

    def offer(title: str, side: int, shape: Literal["held", "gaps", "free", "echo"]) -> Offer:
        side = ABOVE if middle < LOW_TUNE else BELOW if middle > HIGH_TUNE else side
        program = FLUTE if middle + 9 * side >= 70 else CELLO
        part = brief.player if own else Part("Countermelody", Notes(), program)
        low, high = playable(part.program)
        centre = min(max(middle + 9 * side, low + 7), high - 7)
        span = range(max(centre - 8, low), min(centre + 8, high) + 1)
        writer = brief.writer(span, line, luck, [partial(Counterpoint, against, side)])
        plan = form.plan(brief.bars, brief.settings.adventure, luck)
        for measure, theirs, earlier in zip(plan, tune, [None, *tune], strict=False):
            if shape == "echo":
                measure.source, measure.likeness = earlier, "same"
                measure.rhythm = (
                    earlier.rhythm if earlier and earlier.length == measure.length else None
                )
            elif shape != "free":
                measure.source = None
                measure.rhythm = _in_gaps(theirs) if shape == "gaps" else _held(theirs)
        writer.rhythms.quicken(0.7)
        made = brief.written(writer, plan, part)
        where = "above" if centre > middle else "below"
        return Offer(f"{title} {where}", (made,), (brief.first, brief.last), own)

    yield offer("Long notes", BELOW, "held")
    yield offer("Fills the tune's gaps from", BELOW, "gaps")
    yield offer("A tune of its own", ABOVE, "free")
    yield offer("Follows a bar behind,", BELOW, "echo")


def _held(tune: Measure) -> Rhythm:
    """A note to each chord, and to each half of an even bar."""
    halves = tune.length % (2 * tune.bar.metre.beat) == 0
    return _tied({0, tune.length // 2 * halves, *(chord.start for chord in tune.chords)}, tune)


def _in_gaps(tune: Measure) -> Rhythm:
    """It holds while the tune moves, and moves through any beat that the tune holds or rests."""
    beat, theirs = tune.bar.metre.beat, [offset for offset, _ in tune.rhythm or ()]
    starts = {0, *(chord.start for chord in tune.chords)}
    for start in range(0, tune.length, beat):
        moves = [offset for offset in theirs if start <= offset < start + beat]
        if not moves:
            starts |= set(range(start, start + beat, pulse(tune.bar)))
        elif moves == [start] and start % (2 * beat):
            starts.add(start + beat - pulse(tune.bar))
    return _tied(starts, tune)


def _tied(starts: set[int], tune: Measure) -> Rhythm:
    edges = sorted({start for start in starts if start < tune.length} | {tune.length})
    return tuple((start, end - start) for start, end in pairwise(edges))
