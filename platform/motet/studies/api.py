import random
import uuid
from typing import Annotated, Literal
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from ninja import Router
from pydantic import Field

from motet.accounts.guessing import address_of
from motet.accounts.identity import NEW_GUESTS, person_of
from motet.library.playable import Playable
from motet.links import KEY, next_key
from motet.rankings.access import own_ranking
from motet.schema import Schema
from motet.studies import actions
from motet.studies.findings import Findings, findings, means_csv, ratings_csv
from motet.studies.models import CRITERIA, Rating, Sample, Study
from music import Key, storage

router = Router(tags=["studies"])

Mark = Annotated[int, Field(ge=1, le=5)]


class NewStudy(Schema):
    candidates: Annotated[list[int], Field(max_length=200)]


class StudyChanges(Schema):
    open: bool


class Marks(Schema):
    quality: Mark
    novelty: Mark
    complexity: Mark
    interaction: Mark


class BlindSample(Schema):
    id: UUID
    marks: Marks | None  # what this listener has given it


def _own_study(request: HttpRequest, study_id: UUID) -> Study:
    return get_object_or_404(Study, pk=study_id, ranking__owner=person_of(request))


def _open_study(key: str) -> Study:
    if not KEY.fullmatch(key):
        raise Http404
    return get_object_or_404(Study, key=key)


def _sample(key: str, sample_id: UUID) -> Sample:
    return get_object_or_404(_open_study(key).samples, pk=sample_id)


def _listener(request: HttpRequest, study: Study) -> UUID:
    """A different one in each study, so that nobody's ratings can be joined up."""
    name = f"listener:{study.pk}"
    if name not in request.session:
        NEW_GUESTS.count(address_of(request))
        request.session[name] = uuid.uuid4().hex
    return UUID(request.session[name])


@router.get("/rankings/{ref}/studies", response=list[Findings])
def list_studies(request: HttpRequest, ref: str) -> list[Findings]:
    return [findings(study) for study in own_ranking(request, ref).studies.all()]


@router.post("/rankings/{ref}/studies", response=Findings)
def start_study(request: HttpRequest, ref: str, body: NewStudy) -> Findings:
    """The samples are the candidates as they are now. Later changes do not reach them."""
    return findings(actions.start(own_ranking(request, ref), body.candidates))


@router.patch("/studies/{study_id}", response=Findings)
def change_study(request: HttpRequest, study_id: UUID, body: StudyChanges) -> Findings:
    study = _own_study(request, study_id)
    study.key = next_key(study.key, body.open)
    study.save(update_fields=["key"])
    return findings(study)


@router.delete("/studies/{study_id}")
def delete_study(request: HttpRequest, study_id: UUID) -> None:
    _own_study(request, study_id).delete()


@router.get("/studies/{study_id}/csv")
def download_study(
    request: HttpRequest, study_id: UUID, table: Literal["means", "ratings"] = "means"
) -> HttpResponse:
    return (means_csv if table == "means" else ratings_csv)(_own_study(request, study_id))


@router.get("/listen/{key}", response=list[BlindSample])
def blind_samples(request: HttpRequest, key: str) -> list[BlindSample]:
    """The samples in this listener's own random order, which a reload keeps."""
    study = _open_study(key)
    listener = _listener(request, study)
    given = Rating.objects.filter(listener=listener, sample__study=study)
    marks = {row["sample"]: Marks.model_validate(row) for row in given.values("sample", *CRITERIA)}
    ids = sorted(study.samples.values_list("pk", flat=True))
    random.Random(listener.int).shuffle(ids)
    return [BlindSample(id=sample, marks=marks.get(sample)) for sample in ids]


@router.post("/listen/{key}", response=list[BlindSample])
def next_listener(request: HttpRequest, key: str) -> list[BlindSample]:
    """Hand a shared device to someone else. The last listener's ratings stay."""
    request.session.pop(f"listener:{_open_study(key).pk}", None)
    return blind_samples(request, key)


@router.get("/listen/{key}/{sample_id}", response=Playable)
def sample_notes(request: HttpRequest, key: str, sample_id: UUID) -> Playable:
    song, _ = storage.unpack(bytes(_sample(key, sample_id).song))
    return Playable.of_pair(song, Key(0))


@router.put("/listen/{key}/{sample_id}")
def rate_sample(request: HttpRequest, key: str, sample_id: UUID, body: Marks) -> None:
    sample = _sample(key, sample_id)
    actions.rate(sample, _listener(request, sample.study), dict(body))
