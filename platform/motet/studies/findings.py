"""What a study found: each sample's mean ratings beside its flow, and how far the two agree."""

from datetime import datetime
from uuid import UUID

import numpy as np
from django.db.models import Avg, Count
from django.http import HttpResponse
from django.urls import reverse

from motet.schema import Schema
from motet.spreadsheets import csv_download
from motet.studies.models import CRITERIA, Rating, Study

FEWEST_TO_CORRELATE = 3


class ByCriterion(Schema):
    quality: float | None
    novelty: float | None
    complexity: float | None
    interaction: float | None


class SampleMeans(Schema):
    name: str
    flow: float
    raters: int
    means: ByCriterion


class Findings(Schema):
    id: UUID
    created: datetime
    link: str | None  # a path, while the study is open
    raters: int
    samples: list[SampleMeans]  # by flow, best first
    correlations: ByCriterion  # Spearman's, between flow and the mean


def findings(study: Study) -> Findings:
    means = {criterion: Avg(f"ratings__{criterion}") for criterion in CRITERIA}
    rows = study.samples.values("pk", "name", "flow").annotate(raters=Count("ratings"), **means)
    samples = [
        SampleMeans.model_validate({**row, "means": row}) for row in rows.order_by("-flow", "name")
    ]
    listeners = Rating.objects.filter(sample__study=study).order_by().values("listener").distinct()
    return Findings(
        id=study.pk,
        created=study.created,
        link=reverse("listen", args=[study.key]) if study.key else None,
        raters=listeners.count(),
        samples=samples,
        correlations=ByCriterion(**{name: _correlation(samples, name) for name in CRITERIA}),
    )


def means_csv(study: Study) -> HttpResponse:
    found = findings(study)
    rows = [[s.name, s.flow, s.raters, *dict(s.means).values()] for s in found.samples]
    rows.append(
        ["Rank correlation with flow", "", found.raters, *dict(found.correlations).values()]
    )
    header = ["sample", "flow score", "raters", *CRITERIA]
    return csv_download(f"{study.ranking.title} mean ratings", header, rows)


def ratings_csv(study: Study) -> HttpResponse:
    numbers: dict[UUID, int] = {}
    columns = ["listener", "sample__name", "sample__flow", *CRITERIA]
    rows = [
        [numbers.setdefault(listener, len(numbers) + 1), *rest]
        for listener, *rest in Rating.objects.filter(sample__study=study).values_list(*columns)
    ]
    header = ["listener", "sample", "flow score", *CRITERIA]
    return csv_download(f"{study.ranking.title} ratings", header, rows)


def _correlation(samples: list[SampleMeans], criterion: str) -> float | None:
    """None where it has no meaning: too few samples are rated, or one side never varies."""
    pairs = np.array([(s.flow, getattr(s.means, criterion)) for s in samples if s.raters])
    if len(pairs) < FEWEST_TO_CORRELATE or not np.ptp(pairs, axis=0).all():
        return None
    # Ranks from the middle, which ties share. SciPy has this, but takes a second to import.
    ranks = np.sign(pairs[:, None] - pairs).sum(axis=1)
    return float(np.corrcoef(ranks.T)[0, 1])
