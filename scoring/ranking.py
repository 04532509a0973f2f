"""Which of several accompaniments answers a melody best, where, and by how much."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from music import QUARTER, Notes, Song
from music.time import Ints
from scoring import reasons
from scoring.measure import Measure, measure
from scoring.score import FLOOR, Flow, summed, unjudged
from scoring.stream import BEAT, Stream, rows
from scoring.stretch import Stretch
from scoring.uncertainty import margin
from scoring.weights import Weights

CREDITS = 3  # notes that help most, and as many that clash most
TIE = 1e-4  # scores closer than this differ only by rounding


@dataclass(frozen=True)
class NoteCredit:
    """A note that the other side made easier to predict, or harder. Times are in ticks."""

    side: Literal["melody", "candidate"]
    onset: int
    duration: int
    pitch: int
    bar: int
    bits: float  # above zero it helps, and below it clashes


@dataclass(frozen=True)
class Verdict:
    """One candidate against the melody, which is the flow's `a`."""

    flow: Flow
    low: float  # a 90% range for the flow's total
    high: float
    bars: tuple[int, ...]  # the melody's numbers for the flow's bars
    notes: tuple[NoteCredit, ...]  # from the most helpful to the worst clash


class _Side(NamedTuple):
    notes: Notes
    stream: Stream
    source: Ints  # the place in `notes` of each of the stream's notes


def judge(
    melody: Song,
    candidates: Sequence[Song],
    bars: tuple[int, int] | None = None,
    weights: Weights = None,
) -> list[Verdict]:
    """A verdict on each candidate in turn, all over the same bars of the melody.

    `bars` are the first and last, and default to all. Raises ValueError if the melody lacks them.
    """
    if bars is None and (reason := reasons.too_long(melody.end)):
        return [_refused(reason, ())] * len(candidates)
    stretch = Stretch.of(melody, bars)
    if reason := reasons.too_long(int(stretch.lines[-1]) * QUARTER // BEAT):
        return [_refused(reason, ())] * len(candidates)
    lead, *sides = (
        _Side(song.pitched, *stretch.cut(rows(song.pitched))) for song in (melody, *candidates)
    )
    objections = [
        reasons.missing(melody, song) or reasons.objection(lead.stream, side.stream)
        for song, side in zip(candidates, sides, strict=True)
    ]
    judged = [side for side, reason in zip(sides, objections, strict=True) if not reason]
    measures = measure([(lead.stream, side.stream) for side in judged], weights)
    return [
        _refused(reason, stretch.numbers)
        if reason
        else _verdict(next(measures), stretch, lead, side)
        for side, reason in zip(sides, objections, strict=True)
    ]


def rank(
    melody: Song,
    candidates: Sequence[Song],
    bars: tuple[int, int] | None = None,
    weights: Weights = None,
) -> list[tuple[int, Verdict]]:
    """Each candidate's index and verdict, best first. Equals keep their order."""
    verdicts = enumerate(judge(melody, candidates, bars, weights))
    return sorted(verdicts, key=lambda entry: -round(entry[1].flow.total / TIE))


def too_close(a: Verdict, b: Verdict) -> bool:
    """Whether the gap between two verdicts is within what their bar-by-bar gaps leave in doubt."""
    if a.flow.reason or b.flow.reason:
        return bool(a.flow.reason and b.flow.reason)
    if list(a.bars) != list(b.bars):
        raise ValueError("verdicts on different bars cannot be compared")
    return abs(a.flow.total - b.flow.total) <= margin(np.subtract(a.flow.bars, b.flow.bars)) + TIE


def _refused(reason: str, bars: tuple[int, ...]) -> Verdict:
    return Verdict(unjudged(reason, len(bars)), FLOOR, FLOOR, bars, ())


def _verdict(measured: Measure, stretch: Stretch, lead: _Side, side: _Side) -> Verdict:
    lines = stretch.lines
    flow = summed(measured, lines, lines[1:] - lines[:-1])
    doubt = margin(flow.bars)
    if flow.total < 0:  # the beats sat out only repeat the others' mean, and are no more evidence
        doubt *= float(lines[-1] / BEAT / np.count_nonzero(measured.meeting))
    low, high = max(flow.total - doubt, FLOOR), min(flow.total + doubt, -FLOOR)
    return Verdict(flow, low, high, stretch.numbers, _credits(measured, stretch, lead, side))


def _credits(
    measured: Measure, stretch: Stretch, lead: _Side, side: _Side
) -> tuple[NoteCredit, ...]:
    onset = np.concatenate([lead.stream.events[:, 0], side.stream.events[:, 0]])
    gains = measured.gains * measured.meeting[onset // BEAT]
    order = np.argsort(-gains, kind="stable").tolist()
    helpful = [event for event in order[:CREDITS] if gains[event] > 0]
    clashing = [event for event in order[-CREDITS:] if gains[event] < 0]
    credits = []
    for event in helpful + clashing:
        in_melody = event < len(lead.stream.events)
        notes, stream, source = lead if in_melody else side
        note = source[stream.kept[event if in_melody else event - len(lead.stream.events)]]
        credits.append(
            NoteCredit(
                side="melody" if in_melody else "candidate",
                onset=int(notes.onset[note]),
                duration=int(notes.duration[note]),
                pitch=int(notes.pitch[note]),
                bar=stretch.numbers[stretch.lines.searchsorted(onset[event], side="right") - 1],
                bits=float(gains[event]),
            )
        )
    return tuple(credits)
