"""Every change answers with the whole ranking. Scores follow: ask again while it is `busy`."""

from typing import Annotated

from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from ninja import File, Query, Router, UploadedFile
from pydantic import StringConstraints

from composer.arrangement import Bars
from motet.accounts.identity import person_of, person_or_new_guest, rate_key
from motet.errors import RefusedError
from motet.flow import FlowView
from motet.library import exports, revisions, uploads
from motet.library.playable import Playable
from motet.links import next_key
from motet.rankings import actions, listing, songs, sources
from motet.rankings.access import candidate_in, own_ranking, readable_ranking
from motet.rankings.listing import RankingSummary, RankingView, ranking_view
from motet.rankings.models import Candidate, Ranking
from motet.rankings.results import MOST_CANDIDATES, Result
from motet.schema import Schema, Title
from music import storage

router = Router(tags=["rankings"])


class NewRanking(Schema):
    song: str
    part: int | None = None


class RankingChanges(Schema):
    title: Title | None = None
    shared: bool | None = None
    bars: Bars | None = None
    scoring: bool | None = None  # false cancels, and true carries on


class SongCandidate(Schema):
    song: str
    take: sources.Take = "whole"


class ChordsCandidate(Schema):
    chords: Annotated[str, StringConstraints(max_length=2000)]
    texture: str  # a song


class Duet(Schema):
    song: Playable
    flow: FlowView | None


def _readable_candidate(request: HttpRequest, ref: str, candidate_id: int) -> Candidate:
    candidate = candidate_in(readable_ranking(request, ref), candidate_id)
    if not candidate.song:
        raise RefusedError(candidate.problem or "This file has not been read yet.", status=409)
    return candidate


@router.get("/rankings", response=list[RankingSummary])
def list_rankings(request: HttpRequest) -> list[RankingSummary]:
    """The caller's rankings, the most recently changed first."""
    own = Ranking.objects.filter(owner=person_of(request))
    found = own.annotate(n=Count("candidates")).order_by("-updated")
    return [
        RankingSummary(id=r.pk, title=r.title, updated=r.updated, candidates=r.n) for r in found
    ]


@router.post("/rankings", response=RankingView)
def start_ranking(request: HttpRequest, body: NewRanking) -> RankingView:
    """The melody is one part of a library song, counted from 0, or else the song's lead."""
    revision = revisions.visible(body.song, person_of(request))
    return ranking_view(actions.start(person_or_new_guest(request), revision, body.part), True)


@router.get("/rankings/{ref}", response=RankingView)
def get_ranking(request: HttpRequest, ref: str) -> RankingView:
    ranking = readable_ranking(request, ref)
    return ranking_view(ranking, mine=ref != ranking.key)


@router.patch("/rankings/{ref}", response=RankingView)
def change_ranking(request: HttpRequest, ref: str, body: RankingChanges) -> RankingView:
    ranking = own_ranking(request, ref)
    if body.bars is not None:
        actions.choose_bars(ranking, body.bars)
    if body.scoring is not None:
        (actions.resume if body.scoring else actions.stop)(ranking)
    if body.title is not None:
        ranking.title = body.title
        ranking.save(update_fields=["title"])
    if body.shared is not None:
        ranking.key = next_key(ranking.key, body.shared)
        ranking.save(update_fields=["key"])
    return ranking_view(ranking, True)


@router.delete("/rankings/{ref}")
def delete_ranking(request: HttpRequest, ref: str) -> None:
    """Its listening studies go with it."""
    actions.delete(own_ranking(request, ref))


@router.get("/rankings/{ref}/csv")
def download_ranking(request: HttpRequest, ref: str) -> HttpResponse:
    return listing.as_csv(readable_ranking(request, ref))


@router.post("/rankings/{ref}/files", response=RankingView)
def add_files(request: HttpRequest, ref: str, files: File[list[UploadedFile]]) -> RankingView:
    """Each file is a candidate, and so is each file in a zip."""
    ranking = own_ranking(request, ref)
    actions.add(ranking, sources.from_files(uploads.unpack(ranking.owner, files, MOST_CANDIDATES)))
    return ranking_view(ranking, True)


@router.post("/rankings/{ref}/songs", response=RankingView)
def add_song(request: HttpRequest, ref: str, body: SongCandidate) -> RankingView:
    """A library song: whole, without its tune, or each of its tracks as a candidate."""
    ranking = own_ranking(request, ref)
    own = body.song == str(ranking.revision_id)  # which may have left the library
    revision = ranking.revision if own else revisions.visible(body.song, ranking.owner)
    actions.add(ranking, sources.from_song(ranking, revision, body.take))
    return ranking_view(ranking, True)


@router.post("/rankings/{ref}/chords", response=RankingView)
def add_chords(request: HttpRequest, ref: str, body: ChordsCandidate) -> RankingView:
    """Chords such as "C | Am | F G", looped from the first bar compared, in a song's texture."""
    ranking = own_ranking(request, ref)
    donor = revisions.visible(body.texture, ranking.owner)
    actions.add(ranking, sources.from_chords(ranking, body.chords, donor))
    return ranking_view(ranking, True)


@router.get("/rankings/{ref}/candidates/{candidate_id}", response=Duet)
def get_candidate(request: HttpRequest, ref: str, candidate_id: int) -> Duet:
    """The candidate with the melody over the bars compared, and the flow of each bar."""
    candidate = _readable_candidate(request, ref, candidate_id)
    result = candidate.result and Result.model_validate(candidate.result)
    return Duet(
        song=songs.playable(candidate), flow=FlowView.of(result.verdict.flow) if result else None
    )


@router.delete("/rankings/{ref}/candidates/{candidate_id}", response=RankingView)
def remove_candidate(request: HttpRequest, ref: str, candidate_id: int) -> RankingView:
    ranking = own_ranking(request, ref)
    candidate_in(ranking, candidate_id).delete()
    return ranking_view(ranking, True)


@router.get("/rankings/{ref}/candidates/{candidate_id}/notation", response=exports.Page)
def candidate_notation(
    request: HttpRequest, ref: str, candidate_id: int, page: Query[exports.PageQuery]
) -> exports.Page:
    song = songs.with_melody(_readable_candidate(request, ref, candidate_id))
    return exports.notation(storage.pack(song), page, rate_key(request))


@router.get("/rankings/{ref}/candidates/{candidate_id}/download")
def download_candidate(
    request: HttpRequest, ref: str, candidate_id: int, format: exports.Format
) -> HttpResponse:
    """The candidate with the melody, corrections included."""
    candidate = _readable_candidate(request, ref, candidate_id)
    song = songs.with_melody(candidate).excerpt(*candidate.ranking.bars)
    return exports.download(song, candidate.name, format, rate_key(request))


@router.post("/rankings/{ref}/candidates/{candidate_id}/corrections", response=RankingView)
def correct(request: HttpRequest, ref: str, candidate_id: int) -> RankingView:
    """Make the corrections that the candidate's score has `noticed`."""
    ranking = own_ranking(request, ref)
    actions.correct(candidate_in(ranking, candidate_id))
    return ranking_view(ranking, True)


@router.delete("/rankings/{ref}/candidates/{candidate_id}/corrections", response=RankingView)
def undo_corrections(request: HttpRequest, ref: str, candidate_id: int) -> RankingView:
    """Go back to the candidate as it came."""
    ranking = own_ranking(request, ref)
    actions.undo_corrections(candidate_in(ranking, candidate_id))
    return ranking_view(ranking, True)
