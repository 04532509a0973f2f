"""Scoring candidates and putting them in order, for the site and `motet rank` alike.

This knows no Django.
"""

import hashlib
from collections.abc import Iterable, Sequence
from functools import cache
from importlib.metadata import version
from itertools import zip_longest
from typing import Literal, TypeVar

import numpy as np

import scoring
from composer.arrangement import Bars
from composer.pairing import together
from motet.flow import FlowSummary
from motet.schema import Schema
from music import QUARTER, Key, Song, pitch
from scoring import paper, weights

Id = TypeVar("Id")

MOST_CANDIDATES = 200
NOTABLE_BARS = 3


class Result(Schema):
    """All that is worked out for one candidate, as it is stored."""

    verdict: scoring.Verdict
    fields: paper.Fields | None
    noticed: list[scoring.Correction]


class NoteView(Schema):
    side: Literal["melody", "candidate"]
    name: str
    pitch: int
    bar: int
    onset: float  # in quarter notes
    duration: float
    bits: float  # above zero it helps, and below it clashes


class Score(Schema):
    """A result among its rivals."""

    place: int | None  # from 1, or None if it cannot be judged
    close_to_next: bool  # too close to call, against the one in the next place
    flow: FlowSummary
    low: float
    high: float
    fields: paper.Fields | None
    best_bars: list[int]
    worst_bars: list[int]
    notes: list[NoteView]
    noticed: list[scoring.Correction]


@cache
def scorer() -> str:
    """Names the code and the weights. Results from different scorers cannot be compared."""
    return hashlib.sha256(version("motet").encode() + weights.locate().read_bytes()).hexdigest()


def assess(melody: Song, candidates: Sequence[Song], bars: Bars) -> list[Result]:
    verdicts = scoring.judge(melody, candidates, bars)
    return [
        Result(
            verdict=verdict,
            fields=None if verdict.flow.reason else _fields(melody, candidate, bars),
            noticed=scoring.notice(melody, candidate),
        )
        for candidate, verdict in zip(candidates, verdicts, strict=True)
    ]


def in_order(results: Iterable[tuple[Id, Result]], key: Key) -> list[tuple[Id, Score]]:
    """Best first. Equals keep their order, whatever rounding their batches gave them."""
    ordered = sorted(results, key=lambda entry: -round(entry[1].verdict.flow.total, 4))
    following = [result for _, result in ordered[1:]]
    return [
        (name, _score(result, place, after, key))
        for place, ((name, result), after) in enumerate(zip_longest(ordered, following), 1)
    ]


def _fields(melody: Song, candidate: Song, bars: Bars) -> paper.Fields | None:
    pair = together(melody, candidate, bars)
    pair = pair.excerpt(bars[0], min(bars[1], pair.bars[-1].number))
    return paper.fields(pair.only(0), pair.only(*range(1, len(pair.parts))))


def _score(result: Result, place: int, after: Result | None, key: Key) -> Score:
    verdict = result.verdict
    judged = verdict.flow.reason is None
    values = np.array(verdict.flow.bars if judged else [])
    rising = values.argsort(kind="stable").tolist()
    return Score(
        place=place if judged else None,
        close_to_next=judged and after is not None and scoring.too_close(verdict, after.verdict),
        flow=FlowSummary.of(verdict.flow),
        low=verdict.low,
        high=verdict.high,
        fields=result.fields,
        best_bars=sorted(verdict.bars[i] for i in rising[-NOTABLE_BARS:] if values[i] > 0),
        worst_bars=sorted(verdict.bars[i] for i in rising[:NOTABLE_BARS] if values[i] < 0),
        notes=[_note(note, key) for note in verdict.notes],
        noticed=result.noticed,
    )


def _note(note: scoring.NoteCredit, key: Key) -> NoteView:
    spelling = key.spell(note.pitch)
    octave = (note.pitch - pitch.pitch_at(spelling, 0)) // 12
    times = {"onset": note.onset / QUARTER, "duration": note.duration / QUARTER}
    return NoteView.model_validate(vars(note) | times | {"name": f"{pitch.name(spelling)}{octave}"})
