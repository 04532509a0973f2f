"""Scoring a ranking's candidates in the background, a batch at a time."""

import json
import logging
from dataclasses import asdict
from typing import Any

from django.db.models import QuerySet
from django.dispatch import receiver

import scoring
from composer.pairing import pitched_parts
from motet.errors import FAULT, RefusedError, outage
from motet.jobs.actions import start_job
from motet.jobs.models import Job
from motet.jobs.steps import Store, failed, step
from motet.library.bundles import read_packed
from motet.library.uploads import read_safely
from motet.rankings import results, songs
from motet.rankings.models import Candidate, Ranking

logger = logging.getLogger(__name__)

# A batch is sized to take about a second, so that results trickle in and others get their turn.
BARS_A_BATCH = 320
MOST_IN_A_BATCH = 20
FEWEST_MATRIX_PARTS = 3
MATRIX_BARS = 64


def request_scores(ranking: Ranking, ids: list[int]) -> None:
    """A job for each batch, so that every worker can take a share."""
    size = min(MOST_IN_A_BATCH, max(1, BARS_A_BATCH // len(ranking.melody.bars)))
    for start in range(0, len(ids), size):
        _request_batch(ranking, ids[start : start + size])


def _request_batch(ranking: Ranking, ids: list[int]) -> None:
    start_job("ranking", ranking.title, ranking.owner, json.dumps(ids).encode())


def has_matrix(ranking: Ranking) -> bool:
    return len(pitched_parts(ranking.song)) >= FEWEST_MATRIX_PARTS


def matrix_bars(ranking: Ranking) -> tuple[int, int]:
    return ranking.first_bar, min(ranking.last_bar, ranking.first_bar + MATRIX_BARS - 1)


def request_matrix(ranking: Ranking) -> None:
    if has_matrix(ranking):
        start_job("matrix", ranking.title, ranking.owner, str(ranking.pk).encode())


@step("ranking")
def score_batch(job: Job) -> Store:
    waiting = _waiting(job)
    # One query, so that the versions and the ranking's bars are of the same moment.
    batch = list(waiting.select_related("ranking"))
    for candidate in batch:
        _read(candidate)
    _score([candidate for candidate in batch if not candidate.problem])

    def store() -> str:
        for each in batch:
            waiting.filter(pk=each.pk, version=each.version).update(
                state=Candidate.State.FAILED if each.problem else Candidate.State.SCORED,
                file=b"",
                song=each.song,
                result=each.result,
                problem=each.problem,
            )
        return ""

    return store


@step("matrix")
def measure_parts(job: Job) -> Store:
    ranking = Ranking.objects.filter(pk=bytes(job.payload).decode()).first()
    if ranking is None:
        return str
    matrix = scoring.matrix(ranking.song.excerpt(*matrix_bars(ranking)))

    def store() -> str:
        same = {"pk": ranking.pk, "first_bar": ranking.first_bar, "last_bar": ranking.last_bar}
        Ranking.objects.filter(**same).update(matrix=asdict(matrix))
        return ""

    return store


@receiver(failed)
def stop_waiting(job: Job, reason: str, **_: Any) -> None:
    """So that the page says what went wrong, and the rest of a batch is still scored."""
    if job.kind == "matrix":
        unmeasured = Ranking.objects.filter(pk=bytes(job.payload).decode(), matrix__isnull=True)
        unmeasured.update(matrix=asdict(scoring.Matrix((), ())))
    elif job.kind == "ranking":
        batch = list(_waiting(job).select_related("ranking").defer("file", "song"))
        if len(batch) == 1:
            _waiting(job).update(state=Candidate.State.FAILED, problem=reason, file=b"")
        else:
            for candidate in batch:
                _request_batch(candidate.ranking, [candidate.pk])


def _waiting(job: Job) -> QuerySet[Candidate]:
    ids = json.loads(bytes(job.payload))
    return Candidate.objects.filter(pk__in=ids, state=Candidate.State.WAITING)


def _read(candidate: Candidate) -> None:
    if not candidate.song:
        try:
            candidate.song = read_safely(read_packed, bytes(candidate.file), candidate.name)
        except RefusedError as error:
            candidate.problem = str(error)


def _score(batch: list[Candidate]) -> None:
    if not batch:
        return
    try:
        ranking = batch[0].ranking
        melody = ranking.melody
        assessed = results.assess(melody, [songs.corrected(c, melody) for c in batch], ranking.bars)
    except Exception as error:
        if outage(error):
            raise
        if len(batch) > 1:  # one bad candidate fails alone
            for candidate in batch:
                _score([candidate])
        else:
            logger.exception("Candidate %s could not be scored", batch[0].pk)
            batch[0].problem = FAULT
    else:
        for candidate, result in zip(batch, assessed, strict=True):
            candidate.result = result.model_dump(mode="json")
