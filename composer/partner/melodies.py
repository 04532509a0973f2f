"""Continuing, answering and varying a line."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import pairwise
from random import Random

from composer.art import form
from composer.art.components.base import Ending
from composer.art.measures import Likeness, Measure, Rhythm
from composer.art.rhythm import joined, pulse, split
from composer.partner.brief import Brief, Offer
from music import QUARTER, Notes


def continuations(brief: Brief, luck: Random) -> Iterator[Offer]:
    brief, line, before = _after_something(brief, lead_in=min(2, len(brief.bars) // 2))
    ideas = [measure for measure in before if len(measure.pitches) > 1] or before
    if ideas:
        yield _fresh("Carries the last idea on", brief, line, luck, ideas[-2:], "moved")
        yield _fresh("Goes back to the opening", brief, line, luck, ideas[:2], "same")
    yield _fresh("Something new and lively", brief, line, luck, pace=1.6)
    yield _fresh("Something new and calm", brief, line, luck, pace=0.55)


def answers(brief: Brief, luck: Random) -> Iterator[Offer]:
    brief, line, before = _after_something(brief, lead_in=len(brief.bars) // 2)
    if not before:
        raise ValueError(
            "there is nothing to answer yet. Write a phrase, then choose the bars after it"
        )
    call = before[-min(len(brief.bars), form.PHRASE) :]
    call = call[: max(len(call) - 1, 1)]
    likenesses: dict[str, Likeness] = {
        "Begins alike, and comes to rest": "same",
        "An echo, higher or lower": "moved",
        "The call upside down": "mirrored",
        "The same rhythm with a new tune": "rhythm",
    }
    for title, likeness in likenesses.items():
        yield _fresh(title, brief, line, luck, call, likeness, ending="closed")


def variations(brief: Brief, luck: Random) -> Iterator[Offer]:
    line = brief.within(brief.own_line)
    if not len(line):
        raise ValueError(f"{brief.player.name} has no notes in these bars to vary")
    span, amount = brief.span(line), brief.settings.adventure

    def often(change: Callable[..., Rhythm]) -> Callable[[Measure], Rhythm]:
        def changed(source: Measure) -> Rhythm:
            rhythm = source.rhythm or ()
            ends = source.bar.end > line.onset[-1] and len(line) > 2
            last = rhythm[-1:] if ends else ()  # the ending stays, unless it is all there is
            rhythm = rhythm[: len(rhythm) - len(last)]
            for _ in range(1 + (len(rhythm) > 4) + (luck.random() < amount)):
                rhythm = change(rhythm, source.bar, luck)
            return rhythm + last

        return changed

    def varied(
        title: str, likeness: Likeness, retime: Callable[[Measure], Rhythm] | None = None
    ) -> Offer:
        sources = _held_over(brief.measures(line, brief.bars), line)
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
        if likeness != "same" and line.pitch[-1] % 12 == brief.key.tonic:
            last.ending = "closed"
        plan[0].opens = True
        part = brief.written(brief.writer(span, brief.own_line, luck), plan, brief.player)
        return Offer(title, (part,), (brief.first, brief.last), own=True)

    yield varied("Decorated", "same", often(split))
    yield varied("Pushed ahead of the beat", "same", _pushed)
    yield varied("The same rhythm with a new tune", "rhythm")
    yield varied("Pared down", "same", often(joined))
    yield varied("Upside down", "mirrored")
    yield varied("Decorated, and set higher or lower", "moved", often(split))


def _after_something(brief: Brief, lead_in: int) -> tuple[Brief, Notes, list[Measure]]:
    """The bars to write, the line to follow, and its sounding bars before them.

    A part that stops within the chosen bars is taken up from there. Where nothing comes before
    them, their first `lead_in` bars are left as they are, to be followed.
    """
    own = brief.within(brief.own_line)
    empty = [bar for bar in brief.bars if len(own) and bar.start >= own.end[-1]]
    for first in (empty[0].number if empty else brief.first, brief.first + lead_in):
        rest = replace(brief, first=first)
        for line in (brief.own_line, brief.lead_line):
            bars = [bar for bar in brief.song.bars if bar.number < first]
            if before := [each for each in brief.measures(line, bars) if each.pitches]:
                return rest, line, before
    return brief, brief.own_line, []


def _fresh(
    title: str,
    brief: Brief,
    line: Notes,
    luck: Random,
    theme: list[Measure] | None = None,
    likeness: Likeness = "same",
    pace: float = 1,
    ending: Ending | None = None,
) -> Offer:
    home = brief.own_line if len(brief.own_line) else line
    writer = brief.writer(brief.span(home), line, luck)
    writer.rhythms.quicken(pace)
    ending = ending or ("closed" if brief.bars[-1] == brief.song.bars[-1] else "open")
    plan = form.plan(brief.bars, brief.settings.adventure, luck, theme or (), likeness, ending)
    part, own, start = (
        brief.written(writer, plan, brief.player),
        brief.own_line,
        brief.bars[0].start,
    )
    # It waits for a note that is tied over from the bar before.
    free = own.end[own.onset < start].max(initial=0) - QUARTER // 4
    part = replace(part, notes=part.notes[part.notes.onset >= free])
    return Offer(title, (part,), (brief.first, brief.last), own=True)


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
