"""A ranking as its page, the API and a spreadsheet show it."""

from datetime import datetime
from typing import Literal
from uuid import UUID

from django.http import HttpResponse
from django.urls import reverse

import scoring
from composer.arrangement import Bars
from motet.library import revisions
from motet.rankings import results, tasks
from motet.rankings.models import Ranking
from motet.schema import Schema, one_line
from motet.spreadsheets import csv_download


class Row(Schema):
    id: int
    name: str
    state: Literal["waiting", "stopped", "scored", "failed"]
    version: int  # it changes whenever the notes or the bars do
    problem: str
    corrections: list[scoring.Correction]
    score: results.Score | None


class MatrixView(Schema):
    parts: list[str]
    bits: list[list[float | None]]  # what the row's part tells of the column's, in bits a beat
    bars: Bars


class RankingSummary(Schema):
    id: UUID
    title: str
    updated: datetime
    candidates: int


class RankingView(Schema):
    ref: str  # what names it in the API: its id for its owner, and its link's key for others
    mine: bool
    title: str
    link: str | None  # a path; only the owner is told
    song: str
    part: int
    melody: str
    length: int  # the melody's last bar
    bars: Bars
    rows: list[Row]  # best first, and then those that have no score
    landmarks: scoring.Landmarks
    matrix: MatrixView | None
    busy: bool  # ask again soon


def ranking_view(ranking: Ranking, mine: bool) -> RankingView:
    rows = rows_of(ranking)
    awaits_matrix = ranking.matrix is None and tasks.has_matrix(ranking)
    return RankingView(
        ref=str(ranking.pk if mine else ranking.key),
        mine=mine,
        title=ranking.title,
        link=reverse("ranking", args=[ranking.key]) if mine and ranking.key else None,
        song=str(ranking.revision_id),
        part=ranking.part,
        melody=f"{ranking.revision.title}: {_part_name(ranking, ranking.part)}",
        length=ranking.melody.bars[-1].number,
        bars=ranking.bars,
        rows=rows,
        landmarks=scoring.landmarks(),
        matrix=_matrix(ranking),
        busy=awaits_matrix or any(row.state == "waiting" for row in rows),
    )


def rows_of(ranking: Ranking) -> list[Row]:
    candidates = ranking.candidates.defer("file", "song")
    scored = [(c, results.Result.model_validate(c.result)) for c in candidates if c.result]
    key = revisions.load(str(ranking.revision_id))[1].key
    entries = [*results.in_order(scored, key), *((c, None) for c in candidates if not c.result)]
    return [Row.model_validate(vars(candidate) | {"score": score}) for candidate, score in entries]


def as_csv(ranking: Ranking) -> HttpResponse:
    header = [
        *("candidate", "first bar", "last bar", "corrections", "problem"),
        *("place", "too close to the next", "flow score", "low", "high", "in words"),
        *("above real pairs", "above mismatched pairs"),
        *("bits a beat", "melody to candidate", "candidate to melody"),
        *("pitch bits", "duration bits", "rhythm bits"),
    ]
    lines = [[row.name, *ranking.bars, *_cells(row)] for row in rows_of(ranking)]
    return csv_download(
        ranking.title, header, (line + [""] * (len(header) - len(line)) for line in lines)
    )


def _cells(row: Row) -> list[object]:
    made = "; ".join(correction.action for correction in row.corrections)
    if row.score is None:
        return [made, row.problem or "Not scored yet"]
    score, flow, fields = row.score, row.score.flow, row.score.fields
    if flow.reason:
        return [made, flow.reason]
    return [
        *(made, "", score.place, "yes" if score.close_to_next else "no"),
        *(flow.total, score.low, score.high, flow.words, flow.above_true, flow.above_mismatched),
        *(flow.bits_per_beat, flow.lead_to_rest, flow.rest_to_lead),
        *((fields.pitch, fields.duration, fields.rhythm) if fields else ()),
    ]


def _matrix(ranking: Ranking) -> MatrixView | None:
    if not (ranking.matrix and ranking.matrix["parts"]):
        return None
    names = [_part_name(ranking, index) for index in ranking.matrix["parts"]]
    return MatrixView(parts=names, bits=ranking.matrix["bits"], bars=tasks.matrix_bars(ranking))


def _part_name(ranking: Ranking, index: int) -> str:
    return one_line(ranking.song.parts[index].name)[:60]
