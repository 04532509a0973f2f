"""Continuing, answering and varying a line."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import pairwise
from random import Random

from composer.art import form
from composer.art.components.base import Ending
from composer.art.measures import Likeness, Measure, Rhythm
from composer.art.rhythm import joined, pulse, split
from composer.partner.passage import Offer, Passage
from music import Notes


def continuations(passage: Passage, luck: Random) -> Iterator[Offer]:
    passage, line, before = _after_something(passage, lead_in=min(2, len(passage.bars) // 2))
    ideas = [measure for measure in before if len(measure.pitches) > 1] or before
    if ideas:
        yield _fresh("Carries the last idea on", passage, line, luck, ideas[-2:], "moved")
        yield _fresh("Goes back to the opening", passage, line, luck, ideas[:2], "same")
    yield _fresh("Something new and lively", passage, line, luck, pace=1.6)
    yield _fresh("Something new and calm", passage, line, luck, pace=0.55)


def answers(passage: Passage, luck: Random) -> Iterator[Offer]:
    passage, line, before = _after_something(passage, lead_in=len(passage.bars) // 2)
    if not before:
        raise ValueError(
            "there is nothing to answer yet. Write a phrase, then choose the bars after it"
        )
    call = before[-min(len(passage.bars), form.PHRASE) :]
    call = call[: max(len(call) - 1, 1)]
    likenesses: dict[str, Likeness] = {
        "Begins alike, and comes to rest": "same",
        "An echo, higher or lower": "moved",
        "The call upside down": "mirrored",
        "The same rhythm with a new tune": "rhythm",
    }
    for title, likeness in likenesses.items():
        yield _fresh(title, passage, line, luck, call, likeness, ending="closed")


def variations(passage: Passage, luck: Random) -> Iterator[Offer]:
    line = passage.within(passage.own_line)
    if not len(line):
        raise ValueError(f"{passage.player.name} has no notes in these bars to vary")
    span, amount = passage.span(line), passage.settings.adventure

    def often(change: Callable[..., Rhythm]) -> Callable[[Measure], Rhythm]:
        def changed(source: Measure) -> Rhythm:
            rhythm = source.rhythm or ()
            last = rhythm[-1:] if source.bar.end > line.onset[-1] else ()  # the ending stays
            rhythm = rhythm[: len(rhythm) - len(last)]
            for _ in range(1 + (len(rhythm) > 4) + (luck.random() < amount)):
                rhythm = change(rhythm, source.bar, luck)
            return rhythm + last

        return changed

    def varied(
        title: str, likeness: Likeness, retime: Callable[[Measure], Rhythm] | None = None
    ) -> Offer:
        sources = _held_over(passage.measures(line, passage.bars), line)
        plan = []
        for source in sources:
            heights = [(pitch - span[0]) / len(span) for pitch in source.pitches or [span[0]]]
            rhythm = retime(source) if retime else source.rhythm
            if retime is _pushed:  # its notes keep their pitches as they move
                source = replace(source, rhythm=rhythm)
            plan.append(
                Measure(source.bar, source, likeness, arch=(heights[0], heights[-1]), rhythm=rhythm)
            )
        last = next(each for each in reversed(plan) if each.rhythm)
        if likeness != "same" and line.pitch[-1] % 12 == passage.key.tonic:
            last.ending = "closed"
        plan[0].opens = True
        part = passage.written(passage.writer(span, passage.own_line, luck), plan, passage.player)
        return Offer(title, (part,), (passage.first, passage.last), own=True)

    yield varied("Decorated", "same", often(split))
    yield varied("Pushed ahead of the beat", "same", _pushed)
    yield varied("The same rhythm with a new tune", "rhythm")
    yield varied("Pared down", "same", often(joined))
    yield varied("Upside down", "mirrored")
    yield varied("Decorated, and set higher or lower", "moved", often(split))


def _after_something(passage: Passage, lead_in: int) -> tuple[Passage, Notes, list[Measure]]:
    """The bars to write, the line to follow, and its sounding bars before them.

    A part that stops within the chosen bars is taken up from there. Where nothing comes before
    them, their first `lead_in` bars are left as they are, to be followed.
    """
    own = passage.within(passage.own_line)
    empty = [bar for bar in passage.bars if len(own) and bar.start >= own.end[-1]]
    for first in (empty[0].number if empty else passage.first, passage.first + lead_in):
        rest = replace(passage, first=first)
        for line in (passage.own_line, passage.lead_line):
            bars = [bar for bar in passage.song.bars if bar.number < first]
            if before := [each for each in passage.measures(line, bars) if each.pitches]:
                return rest, line, before
    return passage, passage.own_line, []


def _fresh(
    title: str,
    passage: Passage,
    line: Notes,
    luck: Random,
    theme: list[Measure] | None = None,
    likeness: Likeness = "same",
    pace: float = 1,
    ending: Ending | None = None,
) -> Offer:
    home = passage.own_line if len(passage.own_line) else line
    writer = passage.writer(passage.span(home), line, luck)
    writer.rhythms.quicken(pace)
    ending = ending or ("closed" if passage.bars[-1] == passage.song.bars[-1] else "open")
    plan = form.plan(passage.bars, passage.settings.adventure, luck, theme or (), likeness, ending)
    part = passage.written(writer, plan, passage.player)
    return Offer(title, (part,), (passage.first, passage.last), own=True)


def _held_over(measures: list[Measure], line: Notes) -> list[Measure]:
    """With notes that cross a bar line at their full length."""
    durations = dict(zip(line.onset.tolist(), line.duration.tolist(), strict=True))
    for each in measures:
        each.rhythm = tuple((at, durations[each.bar.start + at]) for at, _ in each.rhythm or ())
    return measures


def _pushed(source: Measure) -> Rhythm:
    """Every other note that falls on a later beat comes a little early, where there is room."""
    rhythm, beat, early = list(source.rhythm or ()), source.bar.metre.beat, pulse(source.bar)
    for before, at in pairwise(range(len(rhythm))):
        (start, held), (offset, duration) = rhythm[before], rhythm[at]
        if not offset % beat and not start % beat and offset - early > start:
            rhythm[before] = start, min(held, offset - early - start)
            rhythm[at] = offset - early, duration + early
    return tuple(rhythm)
