"""Starting a study, and rating its samples."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from uuid import UUID

from django.db import transaction

from motet.errors import RefusedError
from motet.links import next_key
from motet.rankings import songs
from motet.rankings.models import Candidate, Ranking
from motet.rankings.results import Result
from motet.rates import Rate
from motet.studies.models import Rating, Sample, Study
from music import storage

RATINGS = Rate("ratings", 120)
FEWEST_SAMPLES, MOST_SAMPLES = 2, 20
MOST_STUDIES = 20  # of one ranking
MOST_RATINGS = 2000  # of one sample


@transaction.atomic
def start(ranking: Ranking, candidate_ids: Collection[int]) -> Study:
    chosen = list(ranking.candidates.filter(pk__in=candidate_ids))
    if not FEWEST_SAMPLES <= len(chosen) <= MOST_SAMPLES:
        raise RefusedError(f"Choose from {FEWEST_SAMPLES} to {MOST_SAMPLES} of the candidates.")
    if ranking.studies.count() >= MOST_STUDIES:
        raise RefusedError(f"A ranking holds {MOST_STUDIES} studies. Delete one first.")
    study = Study.objects.create(ranking=ranking, key=next_key(None, shared=True))
    Sample.objects.bulk_create(_sample(study, candidate) for candidate in chosen)
    return study


def rate(sample: Sample, listener: UUID, marks: Mapping[str, int]) -> None:
    """A listener who rates a sample again changes their mind, and is not counted twice."""
    RATINGS.count(listener)
    if sample.ratings.exclude(listener=listener).count() >= MOST_RATINGS:
        raise RefusedError(f"This study is full: it has {MOST_RATINGS:,} listeners.")
    Rating.objects.update_or_create(sample=sample, listener=listener, defaults=marks)


def _sample(study: Study, candidate: Candidate) -> Sample:
    flow = candidate.result and Result.model_validate(candidate.result).verdict.flow
    if not flow or flow.reason:
        raise RefusedError(f"{candidate.name} has no score to compare ratings with.")
    song = songs.with_melody(candidate).excerpt(*study.ranking.bars)
    nameless = replace(song, parts=tuple(replace(part, name="") for part in song.parts))
    return Sample(study=study, name=candidate.name, flow=flow.total, song=storage.pack(nameless))
