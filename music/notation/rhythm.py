"""Write one voice's bar as note values, ties, tuplets and beams that show the beat.

A bar is a tree of spans, each divided in two or three. A note keeps a single value where it sits
squarely in the smallest span around it, and is otherwise tied across that span's divisions.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

from music.notation.voices import Event, Head
from music.time import QUARTER, Bar

ODD_TICKS = QUARTER // 64  # a time that is no multiple of this lies inside a tuplet
SHORTEST = QUARTER / 256

# Each length that one symbol can show: how often a quarter note is halved, and the dots.
VALUES = {
    QUARTER / 2**halvings * (1.5 if dots else 1): (halvings, dots)
    for halvings in range(-3, 9)
    for dots in (0, 1)
}


class Tuplet(NamedTuple):
    start: int
    end: int
    actual: int
    normal: int


@dataclass(slots=True)
class Symbol:
    """A printed note, chord or rest."""

    start: int
    end: int
    heads: list[Head]
    halvings: int = 0
    dots: int = 0
    tuplet: Tuplet | None = None
    tied_from: bool = False
    tied_on: bool = False
    hidden: bool = False
    beams: list[str] = field(default_factory=list)  # MusicXML's words, from the outer beam in
    accidentals: dict[int, int] = field(default_factory=dict)  # sharps, by index of head


def symbols(events: list[Event], bar: Bar, start: int) -> list[Symbol]:
    """The symbols that fill a bar from `start`. Events may reach outside it."""
    filled = list(_with_rests(events, start, bar.end))
    points = [event.start for event in filled[1:]]
    tuplets = list(_tuplets(points, bar.start, bar.end, bar.metre.beat, start))
    result = []
    for event in filled:
        first, last = max(event.start, start), min(event.end, bar.end)
        edges = {edge for tuplet in tuplets for edge in tuplet[:2] if first < edge < last}
        for a, b in pairwise(sorted({first, last} | edges)):
            tuplet = next((each for each in tuplets if each.start <= a < each.end), None)
            for symbol in _values(a, b, event.heads, bar, tuplet):
                symbol.tied_from = bool(event.heads) and symbol.start > event.start
                symbol.tied_on = bool(event.heads) and symbol.end < event.end
                result.append(symbol)
    _beam(result, bar)
    return result


def _with_rests(events: list[Event], now: int, end: int) -> Iterator[Event]:
    for event in events:
        if event.start > now:
            yield Event(now, event.start, [])
        yield event
        now = event.end
    if now < end:
        yield Event(now, end, [])


@lru_cache(maxsize=512)
def _divisions(length: float, beat: float) -> tuple[float, ...]:
    """Where a span divides, from 0 to its length: beats in twos and threes, then each beat."""
    if length <= beat:
        parts = [length / 3] * 3 if VALUES.get(length, (0, 0))[1] else [length / 2] * 2
    elif (count := round(length / beat)) <= 3:
        parts = [beat] * count
    elif count in (5, 6, 9):
        parts = [3 * beat, *([2 * beat] if count == 5 else [3 * beat] * (count // 3 - 1))]
    else:
        half = 2 ** ((count - 1).bit_length() - 1)
        parts = [half * beat, (count - half) * beat]
    return (0, *accumulate(parts))


def _tuplets(points: list[int], start: int, end: int, beat: int, first: int) -> Iterator[Tuplet]:
    """The shortest spans that hold the points no plain value can reach."""
    inside = [point for point in points if start < point < end]
    step = math.gcd(end - start, *(point - start for point in inside))
    actual = ODD_TICKS // math.gcd(ODD_TICKS, step)
    if actual == 1:
        return
    edges = [start + round(edge) for edge in _divisions(end - start, beat)]
    is_plain_value = VALUES.get(end - start, (0, 1))[1] == 0
    if start < first:
        is_whole = False
    elif end - start > QUARTER or not is_plain_value:
        is_whole = is_plain_value and step * actual == end - start
    else:
        halves = [[p for p in inside if a < p < b] for a, b in pairwise(edges)]
        is_whole = edges[1] not in inside or all(any(p % ODD_TICKS for p in h) for h in halves)
    if is_whole or end - start <= QUARTER // 16:
        times = 2 if actual == 3 and len(inside) >= 4 and step * 6 == end - start else 1
        yield Tuplet(start, end, actual * times, 2 ** (actual.bit_length() - 1) * times)
    else:
        for a, b in pairwise(edges):
            yield from _tuplets(inside, a, b, beat, first)


def _values(a: int, b: int, heads: list[Head], bar: Bar, tuplet: Tuplet | None) -> Iterator[Symbol]:
    origin, end, actual, normal = tuplet or (bar.start, bar.end, 1, 1)
    beat = (end - origin) / normal if tuplet else bar.metre.beat
    start, stop, length = ((time - origin) * actual / normal for time in (a, b, end))
    for value in _split(start, stop, length, beat, not heads):
        b = a + round(value * normal / actual)
        yield Symbol(a, b, heads, *VALUES.get(value, (8, 0)), tuplet)
        a = b


@lru_cache(maxsize=8192)
def _split(start: float, end: float, length: float, beat: float, rest: bool) -> tuple[float, ...]:
    """The written values from `start` to `end`, within a span that runs from 0 to `length`."""
    edges = _divisions(length, beat)
    crossed = [(a, b) for a, b in pairwise(edges) if a < end and start < b]
    if length <= SHORTEST or (len(crossed) > 1 and _stands(start, end, edges, rest)):
        return (end - start,)
    if len(crossed) == 3:  # two whole divisions of three make one value, and the rest is tied on
        if _stands(start, edges[2], edges, rest) and start == 0:
            return (edges[2], *_split(edges[2], end, length, beat, rest))
        if _stands(edges[1], end, edges, rest) and end == length:
            return (*_split(start, edges[1], length, beat, rest), end - edges[1])
    return tuple(
        value
        for a, b in crossed
        for value in _split(max(start, a) - a, min(end, b) - a, b - a, beat, rest)
    )


def _stands(start: float, end: float, edges: tuple[float, ...], rest: bool) -> bool:
    """Whether one symbol may lie across a span's divisions."""
    length, first = edges[-1], edges[1]
    if end - start not in VALUES:
        return False
    if rest:
        short_dotted = length <= QUARTER and end - start == 0.75 * length
        return start == 0 and (
            end == length or short_dotted or (end in edges and length < 2 * QUARTER)
        )
    if start in edges and end in edges:
        return True
    if VALUES.get(first, (0, 1))[1]:  # nothing lies across compound beats
        return False
    syncopated = start == length - end == first / 2
    return start in edges or (len(edges) == 3 and (end == length or syncopated))


def _beam(written: list[Symbol], bar: Bar) -> None:
    edges = _beam_edges(bar)

    def group(symbol: Symbol) -> int | None:
        if symbol.halvings < 1:
            return None
        return sum(edge <= symbol.start - bar.start for edge in edges)

    # A beam passes over the short rests within its beat.
    runs = [
        [s for s in run if s.heads] for beat, run in groupby(written, group) if beat is not None
    ]
    for run in _join_eighths([run for run in runs if run], bar):
        if len(run) > 1:
            depths = [0, *(symbol.halvings for symbol in run), 0]
            for symbol, before, after in zip(run, depths, depths[2:], strict=False):
                symbol.beams = [
                    _beam_word(before > level, after > level, symbol is run[0])
                    for level in range(symbol.halvings)
                ]


def _beam_edges(bar: Bar) -> list[float]:
    """Beams go by the beat, or by twos and threes where the beat is an eighth note or less."""
    beat = bar.metre.beat
    spans = [(0.0, float(bar.end - bar.start))]
    longest = 3 * beat if beat < QUARTER and bar.metre.denominator * beat == 4 * QUARTER else beat
    longest = QUARTER if bar.metre.denominator <= 4 else longest
    edges = []
    while spans:
        start, length = spans.pop()
        if length <= longest:
            edges.append(start)
        else:
            spans += [(start + a, b - a) for a, b in pairwise(_divisions(length, beat))]
    return edges


def _join_eighths(runs: list[list[Symbol]], bar: Bar) -> list[list[Symbol]]:
    """In common time, four plain eighth notes share a beam across half a bar."""
    joined: list[list[Symbol]] = []
    for run in runs:
        both = joined[-1] + run if joined and bar.metre.bar == 4 * QUARTER else []
        starts = [(symbol.start - bar.start) * 2 / QUARTER for symbol in both]
        half_bar = starts in ([0, 1, 2, 3], [4, 5, 6, 7])
        if half_bar and all(2 * (s.end - s.start) == QUARTER for s in both):
            joined[-1] = both
        else:
            joined.append(run)
    return joined


def _beam_word(joins_before: bool, joins_after: bool, is_first: bool) -> str:
    if joins_before:
        return "continue" if joins_after else "end"
    if joins_after:
        return "begin"
    return "forward hook" if is_first else "backward hook"
