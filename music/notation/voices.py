"""Gather a staff's notes into chords, and its chords into voices that never overlap."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from music.notation.quantise import Grid

FEET = (35, 36, 44)


@dataclass(frozen=True, slots=True)
class Head:
    """A note of the song, with its own times."""

    onset: int
    end: int
    pitch: int
    spelling: int
    velocity: int
    fermata: bool


@dataclass(slots=True)
class Event:
    """A chord as it is printed, from low to high. With no heads, it is a rest."""

    start: int
    end: int
    heads: list[Head]


Placed = tuple[int, int, Head]  # a note with its printed start and end
Voice = list[Event]


def exact_voices(notes: list[Placed]) -> list[Voice]:
    """As many voices as it takes to keep every note's length."""
    chords: dict[tuple[int, int, int], list[Head]] = defaultdict(list)
    doubles: dict[tuple[int, int, int], int] = defaultdict(int)
    for start, end, head in notes:
        chords[start, end, doubles[start, end, head.pitch]].append(head)
        doubles[start, end, head.pitch] += 1
    voices: list[Voice] = []
    for event in _in_order([Event(*key[:2], heads) for key, heads in chords.items()]):
        if free := next((voice for voice in voices if voice[-1].end <= event.start), None):
            free.append(event)
        else:
            voices.append([event])
    return voices


def plain_voices(notes: list[Placed], count: int) -> list[Voice]:
    """At most `count` voices. To make room, notes join a chord or let go early."""
    chords: dict[tuple[int, int], dict[int, Head]] = defaultdict(dict)
    for start, end, head in notes:
        chords[start, end].setdefault(head.pitch, head)
    voices: list[Voice] = [[] for _ in range(count)]
    for event in _in_order([Event(*span, list(heads.values())) for span, heads in chords.items()]):
        voice = next((v for v in voices if not v or v[-1].end <= event.start), None)
        if voice is None:
            voice = min(voices, key=lambda v: abs(v[-1].heads[0].pitch - event.heads[-1].pitch))
            last = voice[-1]
            if last.start == event.start:
                heads = {head.pitch: head for head in event.heads + last.heads}
                last.heads, last.end = [heads[p] for p in sorted(heads)], max(last.end, event.end)
                continue
            last.end = event.start
        voice.append(event)
    return [voice for voice in voices if voice]


def completed(voices: list[Voice], notes: list[Placed]) -> list[Voice]:
    """With further voices for the notes that merged with another of their pitch."""
    shown = {id(head) for voice in voices for event in voice for head in event.heads}
    return voices + exact_voices([note for note in notes if id(note[2]) not in shown])


def drum_voices(notes: list[Placed], grid: Grid) -> list[Voice]:
    """Hands and feet. A stroke has no length, so it lasts to the next one or the beat's end."""
    voices = []
    for feet in (False, True):
        strokes: dict[int, dict[int, Head]] = defaultdict(dict)
        for start, _, head in notes:
            if (head.pitch in FEET) == feet:
                strokes[start][head.pitch] = head
        starts = sorted(strokes)
        beat_ends = grid.edges[grid.locate(np.array(starts, dtype=np.int64))[0] + 1].tolist()
        spans = zip(pairwise([*starts, grid.edges[-1]]), beat_ends, strict=True)
        voices.append([Event(a, int(min(b, c)), list(strokes[a].values())) for (a, b), c in spans])
    return [voice for voice in voices if voice]


def _in_order(events: list[Event]) -> list[Event]:
    for event in events:
        event.heads.sort(key=lambda head: head.pitch)
    return sorted(events, key=lambda event: (event.start, -event.heads[-1].pitch))
